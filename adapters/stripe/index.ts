import type { Adapter } from '../../src/tools/adapter.ts';
import { StripeClient } from './client.ts';
import { compileReader } from './reader.ts';
import { readyTools } from './ready-tools.ts';
import { compileWriter } from './writer.ts';

export const stripe: Adapter = {
  open(settings, context) {
    const client = new StripeClient(settings, context);
    return {
      address: client.address,
      readyTools,
      secrets: () => client.secrets(),
      reader: (declared, call) => compileReader(declared, client, call),
      writer: (declared, call) => compileWriter(declared, client, call),
      close: () => client.wire.close(),
    };
  },
};
