// Compiled against the packed package's declarations, and never run.
import { defineAdapter, defineTool, z } from 'countersign';
import { conformanceChecks } from 'countersign/conformance';

const bank = defineAdapter({
  settings: z.object({ url: z.string(), token: z.string() }),
  address: ({ url }) => url,
  // @ts-expect-error There is no such setting.
  secrets: ({ password }) => [password],
  connect: async ({ url }) => ({ url, balance: async (id: string) => id.length }),
  reads: {
    balance: { arguments: z.object({ id: z.string() }), read: ({ id }, { client }) => client.balance(id) },
  },
  writes: {
    close: {
      arguments: z.object({ id: z.int() }),
      // @ts-expect-error The id is a number here.
      send: ({ id }) => ({ outcome: 'refused', message: id.trim() }),
    },
  },
});

export const balance = defineTool({
  adapter: bank,
  description: 'Show a balance.',
  input: z.object({ id: z.string() }),
  read: ({ client, input }) => client.balance(input.id),
  expose: ['*'],
});

export const credit = defineTool({
  adapter: bank,
  description: 'Credit an account.',
  input: z.object({ id: z.string(), cents: z.int() }),
  resource: 'accounts/{{ input.id }}',
  read: async ({ client, input }) => ({ balance: await client.balance(input.id) }),
  write: {
    change: ({ input, current }) => ({ id: input.id, balance: current.balance + input.cents }),
    send({ change, client }) {
      // @ts-expect-error The change has no such field.
      void client.balance(change.cents);
      // @ts-expect-error An id is text.
      void client.balance(change.balance);
      return { outcome: 'accepted', result: { entry: 1 } };
    },
  },
  verify: { usesResult: true, that: ({ result, current }) => (result?.entry ?? 0) > current.balance },
});

const impossible = { impossible: 'it is only compiled' };
conformanceChecks({
  start: () => ({ adapter: bank, settings: {}, tool: credit, input: {}, effects: () => 0, cut() {} }),
  lostReply: (system) => system.cut(),
  lostRequest: impossible,
  repeatedKey: impossible,
  staleVersion: impossible,
  errorInsideSuccess: impossible,
  lateVisibility: impossible,
});
