import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { parse, stringify } from 'yaml';
import { differences, readCases } from '../../src/cli/policy-cases.ts';
import { explain } from '../../src/gateway/offline/explanation.ts';
import { edited, load, refusal, saved } from './sample.ts';

const ENV = { SLACK_BOT_TOKEN: 'xoxb-credential', SLACK_APP_TOKEN: 'xapp-credential' };

function example(page: string, language: string, nth = 1) {
  const text = readFileSync(new URL(`../../docs/${page}`, import.meta.url), 'utf8');
  return text.split(`\`\`\`${language}\n`)[nth]!.split('\n```')[0]!;
}

test("the config page's example loads, and its mistake reads as shown", async () => {
  const text = example('config.md', 'yaml');
  expect((await load(text, ENV)).tenant).toBe('birch');
  expect(await refusal(text.replace('allow: [support]', 'allow: [suport]'), ENV)).toContain(
    example('config.md', 'text').replace('countersign.yml', 'FILE'),
  );
});

test("under the policy page's example, a large refund meets two rules, and the page's cases pass", async () => {
  const [head] = edited(
    'desk:',
    'refunds:',
    'close_order:',
    'refund_order:',
    'note: {',
    'cents: { type: integer }\n      note: {',
  ).split('policy:');
  const config = await load(
    head.replace('note: { type: string }', 'note: { type: string, optional: true }') +
      example('policy.md', 'yaml'),
  );
  const { policy, tools, people } = config;
  const scope = { input: { cents: 100_000 }, current: { disputed: false } };
  expect(policy.decide(tools.get('refund_order')!, people.get('ada')!, scope)).toMatchObject({
    needs: [{ rule: 'large-refunds', channel: 'refunds' }, { rule: 'lead-approves' }],
  });

  const cases = await readCases(config, saved(example('policy.md', 'yaml', 4)));
  expect(cases).toHaveLength(2);
  for (const one of cases) expect(differences(one, await explain(config, one.situation))).toEqual([]);
});

test.each([
  ['agents.md', [1, 2, 3]],
  ['agents.md', [1, 4]],
  ['github-actions.md', [1, 3]],
])('the examples of %s load when they are added to that of the config page', async (page, numbers) => {
  const config = parse(example('config.md', 'yaml'));
  for (const { policy = [], ...sections } of numbers.map((nth) => parse(example(page, 'yaml', nth))))
    Object.assign(config, sections, { policy: [...config.policy, ...policy] });
  config.console = {
    url: 'https://countersign.example.com',
    signIn: { issuer: 'https://login.example.com', clientId: 'a', clientSecret: 'a-client-secret' },
  };
  const { callers } = await load(stringify(config), { ...ENV, HELPDESK_TOKEN: '0123456789abcdef0123' });
  expect(callers.size).toBe(1);
});
