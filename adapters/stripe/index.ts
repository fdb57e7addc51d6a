import type { Adapter } from '../../src/tools/adapter.ts';
import { faultAt } from '../http/probe.ts';
import { keysFor, StripeClient } from './client.ts';
import { compileReader } from './reader.ts';
import { readyTools } from './ready-tools.ts';
import { compileWriter } from './writer.ts';

export const stripe: Adapter = {
  keys: (folder) => [keysFor(folder)],
  open(settings, context) {
    const client = new StripeClient(settings, context);
    return {
      address: client.address,
      readyTools,
      secrets: () => client.secrets(),
      reader: (declared, call) => compileReader(declared, client, call),
      writer: (declared, call) => compileWriter(declared, client, call),
      // Stripe checks the key before its permissions, so even a 403 shows that it is good.
      probe: async () => (await faultAt(client, '/v1/charges?limit=1')) ?? 'admitted',
      close: () => client.wire.close(),
    };
  },
};
