import { expect, test } from '@jest/globals';
import { afterTest, type Company, idOf, openCompany } from '../support/company.ts';
import { calls, proposes } from '../support/model.ts';
import { describeWithProgram } from '../support/program.ts';
import { startRedis } from '../support/redis.ts';
import { describeWithShared, sharedFile } from '../support/shared.ts';

/** The main job, with the built command. `between` runs after the card is posted and before the click. */
async function story(company: Company, config: string, between: 'restart' | 'kill' | 'nothing') {
  const { slack, model, inventory } = company;
  const first = await company.spawn('all', config);
  model.script(
    calls(['get_resource', { id: 'res_184' }]),
    proposes('It is active, and a maintenance window is planned.', [
      'set_resource_status',
      { id: 'res_184', status: 'inactive', reason: 'maintenance window' },
    ]),
  );

  const card = await company.asks('mia', 'deactivate res_184, maintenance window');
  expect(card.text).toMatch(/Reporting server/);
  expect(card.text).toMatch(/Status:?\s+active\s+→\s+inactive/);
  expect(card.text).toContain('deactivate res_184, maintenance window');
  expect(card.text).toContain('a maintenance window is planned');
  expect(card.text).toMatch(/1 person from sre \(rule sre-/);
  expect(card.text).toContain('Cannot be undone');
  expect(card.text).toContain('Expires');
  expect(card.text).not.toMatch(/[{}]/);
  expect(card.buttons.map(({ label }) => label)).toEqual([
    'Approve',
    'Reject',
    'Ask a question',
    'Edit',
    'Cancel',
  ]);
  expect(JSON.stringify(model.requests)).toContain('Reporting server');
  expect(JSON.stringify(model.requests)).not.toContain('Rack access code');
  expect(inventory.received).toEqual([]);

  if (between !== 'nothing') {
    await company.settles();
    expect(await (between === 'kill' ? first.kill() : first.stop())).toBe(between === 'kill' ? null : 0);
    await company.spawn('all', config);
  }
  expect((await company.presses('noah', 'Approve', card)).status).toBe(200);
  await company.shows(card, 'Completed');
  const told = await company.note(card, 'Completed');

  expect(told.notified).toEqual(['U0MIA']);
  expect(card.text).toMatch(/Approved by:?\s+Noah/);
  expect(card.buttons).toEqual([]);
  expect(slack.messagesIn(card.thread!)).toHaveLength(2);
  expect(inventory.received).toMatchObject([
    { body: { status: 'inactive', reason: 'maintenance window' }, ifMatch: '"v1"' },
  ]);
  expect(inventory.records.get('res_184')?.status).toBe('inactive');
  expect(model.requests).toHaveLength(2);

  const listed = JSON.parse((await company.cli('operations', 'list', '--json', '--config', config)).stdout);
  expect(listed).toMatchObject([{ id: idOf(card), tool: 'set_resource_status', state: 'COMPLETED' }]);
  expect(card.text).toContain(listed[0].actionHash.slice(0, 8));
}

function stories(config: (company: Company) => string) {
  const ways = ['nothing', 'restart', 'kill'] as const;
  test.each(ways)('on the Postgres queue, with %s between card and click', async (between) => {
    const company = await openCompany({ start: false });
    await story(company, config(company), between);
  });

  describeWithProgram('redis-server', 'on Redis', () => {
    test.each(ways)('with %s between card and click', async (between) => {
      const redis = await startRedis();
      afterTest(() => redis.stop());
      const company = await openCompany({ start: false, env: { REDIS_URL: redis.url } });
      await story(company, config(company), between);
    });
  });
}

describeWithShared('the story with the reference config', () => stories(() => sharedFile('countersign.yml')));

test('the story in Socket Mode', async () => {
  const company = await openCompany({ start: false });
  await company.configure((config) => {
    config.slack = { ...config.slack, signingSecret: undefined, appToken: company.slack.appToken };
  });
  company.slack.deliverTo = () => {};
  await story(company, company.file, 'restart');
});

test('the story with a web process and a worker apart', async () => {
  const company = await openCompany({ start: false });
  const spawn = company.spawn.bind(company);
  company.spawn = async () => (await Promise.all([spawn('web'), spawn('worker')]))[0];
  await story(company, company.file, 'nothing');
});
