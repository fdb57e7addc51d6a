import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { runCommand, startProcess } from '../support/command.ts';
import { afterTest, openCompany } from '../support/company.ts';
import { firstApproval, starterVariables } from './first-approval.ts';

async function newcomer() {
  const company = await openCompany({ start: false });
  const folder = join(company.folder, 'bot');
  const file = join(folder, 'countersign.yml');
  const env = starterVariables(company);
  return {
    company,
    folder,
    file,
    env,
    run: (args: string[], more = {}) => runCommand(['--config', file, ...args], { ...env, ...more }),
    read: (name: string) => readFileSync(join(folder, name), 'utf8'),
  };
}

test('what init writes, with the variables that it names, leads to a first approval', async () => {
  const { company, file, env, run, read } = await newcomer();
  const { stdout } = await run(['init']);
  expect(stdout).toContain(
    'Set SLACK_BOT_TOKEN, SLACK_APP_TOKEN, SLACK_CHANNEL, SLACK_REQUESTER, SLACK_APPROVER.',
  );
  expect(parse(read('slack-manifest.yml'))).toEqual(parse(readFileSync('manifest.yml', 'utf8')));
  expect(JSON.parse(read('countersign.schema.json')).properties).toHaveProperty('tools');
  expect(await run(['check'])).toMatchObject({ code: 0, stderr: '' });

  appendFileSync(file, 'server: { host: 127.0.0.1, port: 0 }\n');
  afterTest((await startProcess(['--config', file], env)).kill);
  await firstApproval(company);
});

test('given a URL, both files are for HTTP', async () => {
  const { run, read } = await newcomer();
  await run(['init', '--url', 'https://Bot.example.com/chat/']);
  const request_url = 'https://bot.example.com/chat/slack/events';
  expect(parse(read('slack-manifest.yml')).settings).toMatchObject({
    socket_mode_enabled: false,
    interactivity: { request_url },
    event_subscriptions: { request_url },
  });
  const checked = await run(['check'], {
    SLACK_APP_TOKEN: undefined,
    SLACK_SIGNING_SECRET: 'made-up-secret',
  });
  expect(checked).toMatchObject({ code: 0, stderr: '' });
});

test('a URL that Slack would not call is refused, and nothing is written', async () => {
  const { run, folder } = await newcomer();
  expect(await run(['init', '--url', 'bot.example.com'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('https://'),
  });
  expect(existsSync(folder)).toBe(false);
});

test('files that are there are kept, and the missing one is written', async () => {
  const { run, read, folder, file } = await newcomer();
  await run(['init']);
  for (const name of readdirSync(folder)) writeFileSync(join(folder, name), 'mine');
  rmSync(join(folder, 'countersign.schema.json'));

  expect((await run(['init'])).stdout).toContain(`Kept ${file}`);
  expect([read('countersign.yml'), read('slack-manifest.yml')]).toEqual(['mine', 'mine']);
  expect(read('countersign.schema.json')).toBe((await run(['schema'])).stdout);
});
