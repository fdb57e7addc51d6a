import { expect, test } from '@jest/globals';
import { migrate } from '../../src/store/migrate.ts';
import { afterTest, DEACTIVATE, openCompany } from '../support/company.ts';
import { privatePostgres } from '../support/database.ts';
import { calls, completion, httpError, raw, says, toolCalls } from '../support/model.ts';

const OFF = { id: 'res_184', status: 'inactive', reason: null };

test('a wrong signature and an oversized body leave no trace', async () => {
  const company = await openCompany();
  expect((await company.says('mia', DEACTIVATE, { secret: 'another' })).status).toBe(401);
  expect((await company.says('mia', 'x'.repeat(5_000_000))).status).toBe(413);
  expect(await company.events()).toEqual([]);
});

test('a click by the wrong person, or with a stale hash, is refused in private and recorded', async () => {
  const company = await openCompany();
  company.slack.setUser('U0LENA', { team_id: 'T0PARTNER' });
  const card = await company.asks('mia', DEACTIVATE);
  const value = card.buttons[0]!.value.replace(/[0-9a-f]{64}/, 'a'.repeat(64));
  expect(await company.isTold('ben', 'Approve', card)).toContain('Only people in sre');
  expect(await company.isTold('lena', 'Approve', card)).toContain('other organisations');
  expect(await company.isTold('noah', 'Approve', card, { action: { value, amount: 9000 } })).toContain(
    'out of date',
  );

  const refused = (await company.events()).filter(({ type }) => type === 'refused_press');
  expect(refused.map(({ details }) => details.reason)).toEqual([
    'not_an_approver',
    'no_rights',
    'stale_hash',
  ]);
  expect(await company.states()).toEqual(['AWAITING_APPROVAL']);
  expect(card.history).toEqual([]);
});

test('a model that breaks its contract or is dead gets one clear answer, and makes no operation', async () => {
  const company = await openCompany();
  const cases = [
    [calls(['set_resource_status', '{"id": "res_184", "sta']), 'was not usable'],
    [calls(['Set_Resource_Status', OFF]), 'does not exist or is not open to you'],
    [completion({ tool_calls: toolCalls(['set_resource_status', OFF]) }, 'length'), 'was cut off'],
    [completion({}, 'content_filter'), 'content filter'],
    [completion({ refusal: 'No.' }), 'declined'],
    [httpError(400, { code: 'content_filter' }), 'content filter'],
    [raw({ error: { message: 'broken' } }), 'language model'],
    [undefined, 'cannot reach the language model'],
  ] as const;
  for (const [reply, words] of cases) {
    if (reply) company.model.always(() => reply);
    else await company.model.stop();
    const { text } = await company.asks('mia', 'switch res_184 off');
    expect(text).toContain(words);
    expect(text).toContain('Nothing was changed');
  }
  expect(await company.states()).toEqual([]);
  expect(company.slack.messages).toHaveLength(cases.length);
});

test('a slip in a typed command is answered with the fix', async () => {
  const company = await openCompany();
  const answer = async (text: string) => (await company.asks('mia', text)).text;
  expect(await answer('run set_resource_statsu id=1')).toContain('Did you mean set_resource_status?');
  expect(await answer('run set_resource_status id=res_184')).toMatch(/status[^]*It goes like this: run set_/);
  expect(await answer(`${DEACTIVATE} colour=red`)).toContain('no field called colour');
  expect(await answer('x'.repeat(40_001))).toContain('shorter parts');
  expect(await company.states()).toEqual([]);
});

test.each([
  ['\0', 'U+0000'],
  ['\ud800', 'U+D800'],
])('%j is stored, named where it matters, and stops nothing', async (character, name) => {
  const company = await openCompany();
  expect((await company.asks('mia', `${DEACTIVATE} reason=a${character}b`)).text).toContain(name);
  company.model.script(says(`a${character}b`), calls(['set_resource_status', OFF]));
  const answer = await company.asks('mia', `what is a${character}b?`);
  expect(answer.text).toContain(`a[${name}]b`);
  const card = await company.asks('mia', `off${character}`, { thread: answer.thread });
  expect(card.text).toContain(`off[${name}]`);
  await company.presses('noah', 'Reject', card);
  await company.slack.submit(await company.slack.waitForModal('U0NOAH'), { Reason: `no${character}` });
  await company.shows(card, `no[${name}]`);
  expect((await company.cli('audit', 'verify')).code).toBe(0);
});

test('with Postgres down nothing is acknowledged, and afterwards the retries count', async () => {
  const postgres = await privatePostgres();
  afterTest(() => postgres.close());
  await migrate(postgres.url);
  const company = await openCompany({ start: false, env: { DATABASE_URL: postgres.url } });
  const { url } = await company.spawn();
  const card = await company.asks('mia', DEACTIVATE);
  await company.settles();
  await postgres.stop();

  const said = await company.says('mia', 'help');
  expect(said.status).toBe(503);
  expect(await company.isTold('noah', 'Approve', card)).toContain('could not confirm');
  expect([(await fetch(`${url}/healthz`)).status, (await fetch(`${url}/readyz`)).status]).toEqual([200, 503]);

  await postgres.start();
  expect((await said.retry()).status).toBe(200);
  await company.slack.waitForMessage('cancel [ID]', said);
  await company.presses('noah', 'Approve', card);
  await company.shows(card, 'Completed');
});
