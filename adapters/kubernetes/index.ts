import type { Adapter } from '../../src/tools/adapter.ts';
import { Cluster } from './cluster.ts';
import { compileReader } from './reader.ts';
import { readyToolsFor } from './ready-tools.ts';
import { settingsOf } from './settings.ts';
import { compileWriter } from './writer.ts';

export const kubernetes: Adapter = {
  open(settings, context) {
    const { access, namespaces } = settingsOf(settings, context);
    const cluster = new Cluster(access, namespaces, context.timeoutMs);
    return {
      address: cluster.address,
      readyTools: readyToolsFor(namespaces),
      secrets: () => cluster.secrets(),
      reader: (declared, call) => compileReader(declared, cluster, call),
      writer: (declared, call) => compileWriter(declared, cluster, call),
      close: () => cluster.wire.close(),
    };
  },
};
