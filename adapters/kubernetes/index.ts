import type { Adapter, Target, TargetContext } from '../../src/tools/adapter.ts';
import { type Access, Cluster } from './cluster.ts';
import { probe } from './probe.ts';
import { compileReader } from './reader.ts';
import { readyToolsFor } from './ready-tools.ts';
import { settingsKeys, settingsOf } from './settings.ts';
import { compileWriter } from './writer.ts';

export function clusterTarget(access: Access, namespaces: string[], { timeoutMs }: TargetContext): Target {
  const cluster = new Cluster(access, namespaces, timeoutMs);
  return {
    address: cluster.address,
    readyTools: readyToolsFor(namespaces),
    secrets: () => cluster.secrets(),
    reader: (declared, call) => compileReader(declared, cluster, call),
    writer: (declared, call) => compileWriter(declared, cluster, call),
    probe: () => probe(cluster),
    close: () => cluster.wire.close(),
  };
}

export const kubernetes: Adapter = {
  keys: () => [settingsKeys],
  open(settings, context) {
    const { access, namespaces } = settingsOf(settings, context);
    return clusterTarget(access, namespaces, context);
  },
};
