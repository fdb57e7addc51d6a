import type { Adapter } from '../../src/tools/adapter.ts';
import { Client } from './client.ts';
import { compileReader } from './reader.ts';
import { settingsOf } from './settings.ts';
import { compileWriter } from './writer.ts';

export const http: Adapter = {
  open(settings, context) {
    const client = new Client(settingsOf(settings, context), context.timeoutMs);
    return {
      address: client.address,
      secrets: () => client.secrets(),
      reader: (declared, call) => compileReader(declared, client, call),
      writer: (declared, call) => compileWriter(declared, client, call),
      close: () => client.wire.close(),
    };
  },
};
