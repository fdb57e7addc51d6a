import { defineAdapter, defineTool, z } from 'countersign';

export const erp = defineAdapter({
  settings: z.object({ url: z.url(), token: z.string().min(1) }),
  address: ({ url }) => url,
  secrets: ({ token }) => [token],
  connect: ({ url, token }) => ({
    async suppliers(query, init) {
      const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
      const address = `${url}/suppliers?${new URLSearchParams(query).toString()}`;
      const reply = await fetch(address, { ...init, headers, redirect: 'error' });
      if (!reply.ok) throw new Error(`The ERP answered ${reply.status}.`);
      return reply.json();
    },
  }),
});

const ours = async ({ client, operation, signal }) =>
  (await client.suppliers({ externalRef: operation.id }, { signal })).items[0];

export const addSupplier = defineTool({
  adapter: erp,
  description: 'Add a supplier to the ERP.',
  input: z.object({ name: z.string().max(200), taxId: z.string().regex(/^[A-Z]{2}[0-9A-Z]{8,12}$/) }),
  resource: 'suppliers/{{ input.taxId }}',
  read: ({ client, input, signal }) => client.suppliers({ taxId: input.taxId }, { signal }),
  require: [{ that: 'size(current.items) == 0', otherwise: 'A supplier has this tax id already.' }],
  write: {
    change: ({ input, operation }) => ({ ...input, externalRef: operation.id }),
    async send({ client, change, signal }) {
      await client.suppliers({}, { method: 'POST', body: JSON.stringify(change), signal });
      return { outcome: 'accepted' };
    },
  },
  verify: { that: async (call) => (await ours(call))?.taxId === call.input.taxId },
  reconcile: { find: ours },
});
