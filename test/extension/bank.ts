import { defineAdapter, defineTool, z } from '../../src/index.ts';

export const TOKEN = 'bank-token-123';

/** An account that enforces a version and honours keys. `next` is what befalls the next credit. */
export function bankInCode(more = {}) {
  const state = {
    version: 1,
    credits: [] as any[],
    shown: Infinity,
    next: undefined as any,
    keys: new Set(),
  };
  function credit(entry, version, key): any {
    const { next } = state;
    state.next = undefined;
    if (typeof next === 'function') return next();
    if (!state.keys.has(key)) {
      if (version !== state.version) return { outcome: 'conflict', message: 'The account has moved.' };
      state.keys.add(key);
      state.credits.push(entry);
      state.version += 1;
    }
    if (next === 'lose the reply') throw new Error('socket hang up');
    return { outcome: 'accepted', result: { entry: state.credits.length } };
  }
  const show = () => ({
    version: state.version,
    references: state.credits.slice(0, state.shown).map((one) => one.reference),
  });

  const adapter = defineAdapter({
    settings: z.object({ token: z.string() }),
    address: () => 'bank',
    secrets: ({ token }) => [token],
    connect: () => ({ credit, show }),
    reads: { show: { arguments: z.object({}), read: (_given, { client }) => client.show() } },
    writes: {
      credit: {
        arguments: z.object({ reference: z.string(), version: z.int() }),
        send: ({ reference, version }, { client, key }) => client.credit({ reference }, version, key),
      },
    },
    ...more,
  });
  const tool = (changes = {}) =>
    defineTool({
      adapter,
      description: 'Credit the account.',
      input: z.object({ cents: z.int().positive() }),
      resource: 'account',
      read: ({ client }) => client.show(),
      write: {
        change: ({ input, operation }) => ({ ...input, reference: operation.id }),
        version: 'current.version',
        keyWindow: '1h',
        send: ({ client, change, version, key }) => client.credit(change, version, key),
      },
      verify: {
        that: ({ client, operation }) => client.show().references.includes(operation.id),
        within: '1s',
      },
      ...changes,
    });
  return { state, adapter, tool };
}

export const CREDIT_IN_YAML = {
  description: 'Credit the account.',
  input: { cents: { type: 'integer' } },
  resource: 'account',
  read: { call: 'show' },
  version: 'current.version',
  write: {
    call: 'credit',
    arguments: { reference: '{{ operation.id }}', version: '{{ version }}' },
    condition: 'version',
    idempotency: { window: '1h' },
  },
  verify: { that: 'operation.id in after.references', within: '1s' },
};
