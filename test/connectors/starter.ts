import { describe, expect, test } from '@jest/globals';
import { conformanceChecks, type System } from '../../src/devtools/conformance/index.ts';
import { openWithChat, type PLATFORMS } from '../recipes/recipe.ts';
import { afterTest } from '../support/company.ts';
import { startHttpRelay } from '../support/http-relay.ts';

/** The test company with no tools but those that `countersign add` gives it. The group `sre` approves. */
export async function openStarter(
  name: string,
  env: Record<string, string>,
  platform: (typeof PLATFORMS)[number] = 'slack',
) {
  const company = await openWithChat(platform, { env, start: false });
  expect(await company.cli('add', name, '--approvers', 'sre')).toMatchObject({ code: 0 });
  await company.start();
  return company;
}

/** Stands before a server until the test ends. */
export async function relayTo(url: string, writePath?: RegExp) {
  const relay = await startHttpRelay(url, writePath);
  afterTest(() => relay.stop());
  return relay;
}

/** Runs the conformance suite on one tool, with faults from a relay before a server that offers no safeguard. */
export function describeConformance(
  tool: string,
  serverUrl: () => string,
  start: (url: string) => Promise<System>,
  writePath?: RegExp,
) {
  describe(`${tool} conforms`, () => {
    const checks = conformanceChecks({
      async start() {
        const relay = await relayTo(serverUrl(), writePath);
        return { ...(await start(relay.url)), relay };
      },
      lostReply: ({ relay }) => relay.onNextWrite('lose the reply'),
      lostRequest: ({ relay }) => relay.onNextWrite('lose the request'),
      repeatedKey: { impossible: 'the server takes no key' },
      staleVersion: { impossible: 'the server takes no condition' },
      errorInsideSuccess: { impossible: 'the server reports errors by status' },
      lateVisibility: { impossible: 'a single server shows a write at once' },
    });
    for (const { name, run } of checks) test(name, run);
  });
}
