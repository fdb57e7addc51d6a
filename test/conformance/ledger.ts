import { http } from '../../adapters/http/index.ts';
import type { Harness } from '../../src/conformance/index.ts';
import { serve } from '../adapters/loopback.ts';

/** An account over HTTP that honours If-Match and Idempotency-Key. Every credit that it takes is one effect. */
async function startLedger() {
  const state = { version: 1, credits: [] as string[], shown: Infinity, next: '' };
  const replies = new Map<string, unknown[]>();
  const { url } = await serve(({ method, headers, body }, response) => {
    if (method === 'GET')
      return [200, { credits: state.credits.slice(0, state.shown) }, { etag: `"${state.version}"` }];
    const fault = state.next;
    state.next = '';
    if (fault === 'lose request') return response.destroy();
    if (fault === 'fail inside') return [200, { ok: false }];
    const key = headers['idempotency-key'];
    if (!replies.has(key)) {
      if (![undefined, `"${state.version}"`].includes(headers['if-match'])) return [412];
      state.version += 1;
      state.credits.push(JSON.parse(body).reference);
      replies.set(key, [201, { ok: true }]);
    }
    return fault === 'lose reply' ? response.destroy() : replies.get(key);
  });
  return { url, state };
}

export function ledgerHarness(adapter = http): Harness<any> {
  return {
    async start() {
      const { url, state } = await startLedger();
      return {
        state,
        adapter,
        settings: { baseUrl: url, auth: { bearer: 'ledger-token-1' } },
        tool: {
          description: 'Credit an account.',
          input: { id: { type: 'string' } },
          resource: 'accounts/{{ input.id }}',
          read: 'GET /accounts/{{ input.id }}',
          write: {
            request: 'POST /accounts/{{ input.id }}/credits',
            body: { reference: '{{ operation.id }}' },
            condition: 'etag',
            idempotency: { header: 'Idempotency-Key', window: '24h' },
          },
          verify: { that: 'operation.id in after.credits', within: '300ms' },
          reconcile: { read: 'GET /accounts/{{ input.id }}', applied: 'operation.id in found.credits' },
        },
        input: { id: 'a1' },
        effects: () => state.credits.length,
      };
    },
    lostReply: ({ state }) => (state.next = 'lose reply'),
    lostRequest: ({ state }) => (state.next = 'lose request'),
    repeatedKey: true,
    staleVersion: ({ state }) => (state.version += 1),
    errorInsideSuccess: ({ state }) => (state.next = 'fail inside'),
    lateVisibility: {
      hide: ({ state }) => (state.shown = 0),
      reveal: ({ state }) => (state.shown = Infinity),
    },
  };
}
