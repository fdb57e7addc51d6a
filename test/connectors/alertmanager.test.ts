import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { HOUR, MINUTE } from '../../src/core/value/duration.ts';
import { connectorSystem } from '../../src/devtools/conformance/index.ts';
import { freePort } from '../../src/runtime/embedded-postgres/port.ts';
import { PLATFORMS } from '../recipes/recipe.ts';
import { describeWithProgram } from '../support/program.ts';
import { startService } from '../support/service.ts';
import { describeConformance, openStarter, relayTo } from './starter.ts';

describeWithProgram('prometheus-alertmanager', 'the Alertmanager connector', (program) => {
  let [url, folder] = ['', ''];
  let stop: () => Promise<void>;
  beforeAll(async () => {
    const address = `127.0.0.1:${await freePort()}`;
    [url, folder] = [`http://${address}`, await mkdtemp(join(tmpdir(), 'countersign-alertmanager-'))];
    await writeFile(
      join(folder, 'config.yml'),
      '{ route: { receiver: nobody }, receivers: [{ name: nobody }] }',
    );
    const settings = {
      'config.file': join(folder, 'config.yml'),
      'storage.path': folder,
      'web.listen-address': address,
      'cluster.listen-address': '',
    };
    const args = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
    stop = await startService(program, args, `${url}/-/ready`);
  });
  afterAll(async () => {
    await stop?.();
    await rm(folder, { recursive: true });
  });

  const named = async (path: string, alert: string): Promise<any> =>
    (await fetch(`${url}/api/v2/${path}?filter=${encodeURIComponent(`alertname="${alert}"`)}`)).json();

  const post = (path: string, body: object) =>
    fetch(`${url}/api/v2/${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
  let alerts = 0;

  describeConformance(
    'silence_alert',
    () => url,
    async (relayed) => {
      const alert = `Trial${++alerts}`;
      return {
        ...(await connectorSystem('alertmanager', { url: relayed }, 'silence_alert')),
        input: { alert, length: 'PT2H', reason: 'Trying' },
        effects: async () => (await named('silences', alert)).length,
      };
    },
  );

  describeConformance(
    'end_silence',
    () => url,
    async (relayed) => {
      const alert = `Trial${++alerts}`;
      const [startsAt, endsAt] = [new Date(), new Date(Date.now() + HOUR)];
      const matchers = [{ name: 'alertname', value: alert, isRegex: false }];
      const reply = await post('silences', {
        matchers,
        startsAt,
        endsAt,
        createdBy: 'kim',
        comment: 'Trying',
      });
      return {
        ...(await connectorSystem('alertmanager', { url: relayed }, 'end_silence')),
        input: { id: ((await reply.json()) as any).silenceID },
        effects: async () =>
          (await named('silences', alert)).filter(({ status }) => status.state === 'expired').length,
      };
    },
  );

  test('a silence for one instance leaves the others firing, and can be ended', async () => {
    await post(
      'alerts',
      ['db1', 'db2'].map((instance) => ({ labels: { alertname: 'Slow', instance } })),
    );
    const states = async () =>
      Object.fromEntries(
        (await named('alerts', 'Slow')).map(({ labels, status }) => [labels.instance, status.state]),
      );
    const company = await openStarter('alertmanager', { ALERTMANAGER_URL: url });
    expect((await company.cli('doctor')).stdout).toMatch(
      /target alertmanager +It answers, and lets the bot in/,
    );
    const card = await company.approved(
      'run alertmanager_silence_alert alert=Slow instance=db1 length=1h reason=Vacuum',
    );
    await company.shows(card, 'Slow is silenced.');
    expect(await states()).toEqual({ db1: 'suppressed', db2: 'active' });
    const firing = (await company.asks('mia', 'run alertmanager_find_alerts')).text;
    expect([firing.includes('db1'), firing.includes('db2')]).toEqual([false, true]);
    const [{ id }] = await named('silences', 'Slow');
    expect(JSON.stringify(card)).toContain(`${url}/#/silences/${id}`);
    expect((await company.asks('mia', 'run alertmanager_find_silences')).text).toContain('Vacuum');

    await company.presses('mia', 'Undo', card);
    const undo = await company.slack.waitForMessage(
      ({ text, buttons }) => text.includes('End the silence of Slow, db1') && buttons.length > 0,
    );
    await company.presses('noah', 'Approve', undo);
    await company.shows(undo, 'The silence has ended.');
    expect(await states()).toEqual({ db1: 'active', db2: 'active' });
  });

  test.each(PLATFORMS)('on %s, a firing alert is silent for two hours', async (platform) => {
    const alert = `DiskFull_${platform}`;
    await post('alerts', [{ labels: { alertname: alert } }]);
    const { chat } = await openStarter('alertmanager', { ALERTMANAGER_URL: url }, platform);
    const ask = (length: string) =>
      chat.asks('mia', `run alertmanager_silence_alert alert=${alert} length=${length} reason=Resizing`);
    expect((await ask('3 days')).text).toContain('24 hours at most');
    const card = await ask('two hours');
    expect(card.text).toMatch(/Silent until\W+2 hours after it is sent/);
    expect(await named('alerts', alert)).toMatchObject([{ status: { state: 'active' } }]);

    await chat.presses('noah', 'Approve', card);
    await chat.shows(card, 'Completed');
    expect(await named('alerts', alert)).toMatchObject([{ status: { state: 'suppressed' } }]);
    const [silence, ...others] = await named('silences', alert);
    expect(others).toEqual([]);
    expect(Math.abs(Date.parse(silence.endsAt) - (Date.now() + 2 * HOUR))).toBeLessThan(MINUTE);
  });

  test('a scheduled silence counts from its sending, and is found again after a lost reply', async () => {
    const relay = await relayTo(url);
    relay.onNextWrite('lose the reply');
    const company = await openStarter('alertmanager', { ALERTMANAGER_URL: relay.url });
    const card = await company.approved(
      'run alertmanager_silence_alert alert=Backup length=2h reason=Moving from=in 5 hours',
    );
    await company.shows(card, 'will be checked again');
    await company.passTime(5 * HOUR);
    await company.shows(card, 'Completed');
    const [silence, ...others] = await named('silences', 'Backup');
    expect([relay.writes.length, others]).toEqual([1, []]);
    expect(Date.parse(silence.endsAt) - Date.parse(silence.startsAt)).toBe(2 * HOUR);
    expect(Math.abs(Date.parse(silence.startsAt) - (Date.now() + 5 * HOUR))).toBeLessThan(MINUTE);
  });
});
