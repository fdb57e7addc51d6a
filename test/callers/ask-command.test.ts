import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from '@jest/globals';
import { DEPLOYS_TOKEN, openWithCallers, startIssuer } from '../support/callers.ts';
import { runCommand } from '../support/command.ts';
import { account, afterTest, type Company } from '../support/company.ts';

const OFF = ['set_resource_status', 'id=res_184', 'status=Inactive'];
const REMIND = ['send_reminder', 'to=kim@corp.example', 'invoice=INV-7'];

const run = (company: Company, args: string[], env: object = { COUNTERSIGN_TOKEN: DEPLOYS_TOKEN }) =>
  runCommand(args, { COUNTERSIGN_URL: company.url(), ...env });
const nextCard = (company: Company) => company.slack.waitForCard('Approve', { channel: 'C0APPROVALS' });

test.each([
  ['completed', 0, 'Approve', () => {}, 'Completed'],
  ['rejected', 2, 'Reject', () => {}, 'Rejected'],
  [
    'failed',
    3,
    'Approve',
    (company: Company) => company.mailer.writes.next({ kind: 'answer', status: 422, body: {} }),
    'Failed',
  ],
  ['unknown', 4, 'Approve', (company: Company) => company.mailer.dropNextReply(), 'do not ask again'],
])('`ask --wait` prints progress, and ends %s with %i', async (_outcome, code, label, arrange, words) => {
  const company = await openWithCallers();
  arrange(company);
  const asking = run(company, ['ask', ...REMIND, '--wait', '--reason', 'Overdue']);
  await company.presses('lena', label, await nextCard(company));
  expect(await asking).toEqual({
    code,
    stdout: expect.stringMatching(/^op_\w{16}\n$/),
    stderr: expect.stringContaining(words),
  });
});

test('it outlasts a restart, and after a timeout another command can answer and wait', async () => {
  const company = await openWithCallers();
  const first = await run(company, ['ask', ...OFF, '--wait', '--timeout', '1s']);
  expect(first.code).toBe(5);
  const [id, card] = [first.stdout.trim(), await nextCard(company)];
  await company.presses('lena', 'Ask a question', card);
  await company.slack.submit(await company.slack.waitForModal(account('lena')), {
    note: 'Why?\n::error::x ##[error]y',
  });
  const { stderr } = await run(company, ['wait', id, '--timeout', '1s']);
  expect(stderr).toContain(`countersign answer ${id}`);
  expect(stderr).not.toMatch(/^\s*::|##\[/m);
  expect((await run(company, ['answer', id, 'It is unused.'])).code).toBe(0);

  const waiting = run(company, ['wait', id, '--json']);
  const { port } = new URL(company.url());
  await company.shows(card, 'It is unused.');
  await company.restart((config) => (config.server.port = port));
  await company.presses('lena', 'Approve', card);
  expect(JSON.parse((await waiting).stdout)).toMatchObject({ outcome: 'completed' });
});

test('in GitHub Actions it fetches the job’s token, and a rerun of the job asks for nothing new', async () => {
  const issuer = await startIssuer();
  const company = await openWithCallers({
    config(config) {
      delete config.callers.deploys.token;
      config.callers.deploys.oidc = {
        provider: 'github',
        issuer: issuer.url,
        audience: 'countersign',
        claims: { repository_id: '74' },
      };
    },
  });
  const runner = createServer((request, response) => {
    const aud = new URL(request.url!, 'http://runner').searchParams.get('audience');
    if (request.headers.authorization !== 'Bearer of-the-job') return void response.writeHead(401).end();
    void issuer
      .sign({ aud, repository_id: '74', event_name: 'push' })
      .then((value) => response.end(JSON.stringify({ value })));
  });
  await once(runner.listen(0, '127.0.0.1'), 'listening');
  afterTest(() => runner.close());
  const job = (GITHUB_RUN_ID: string, GITHUB_RUN_ATTEMPT: string) =>
    run(company, ['ask', ...OFF, '--audience', 'countersign'], {
      ACTIONS_ID_TOKEN_REQUEST_URL: `http://127.0.0.1:${(runner.address() as any).port}/token?api-version=2.0`,
      ACTIONS_ID_TOKEN_REQUEST_TOKEN: 'of-the-job',
      GITHUB_RUN_ID,
      GITHUB_RUN_ATTEMPT,
    });
  const { stdout: id } = await job('9001', '1');
  await company.presses('lena', 'Approve', await nextCard(company));
  await company.settles();
  expect(await job('9001', '2')).toMatchObject({
    code: 0,
    stdout: id,
    stderr: expect.stringContaining('asked for before'),
  });
  expect((await job('9002', '1')).stdout).not.toBe(id);
});

test('it does not say that nothing was changed where it cannot find out', async () => {
  const company = await openWithCallers();
  const { stdout: id } = await run(company, ['ask', ...OFF, '--key', 'k']);
  await company.presses('lena', 'Approve', await nextCard(company));
  await company.deploys.ended(id.trim());
  await company.cli('people', 'suspend', 'caller:deploys');
  expect((await run(company, ['ask', ...OFF, '--key', 'k'])).code).toBe(1);
  expect((await run(company, ['wait', id.trim()])).code).toBe(4);
});

test('a proxy’s refusal after a lost reply does not count as "nothing was asked for"', async () => {
  const tools = [{ name: 'restart', kind: 'write', description: '', inputSchema: {} }];
  let posts = 0;
  const proxy = createServer((request, response) => {
    if (request.method === 'GET') response.end(JSON.stringify({ tools }));
    else response.writeHead(posts++ === 0 ? 504 : 404).end();
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  afterTest(() => proxy.close());
  const url = `http://127.0.0.1:${(proxy.address() as any).port}`;
  expect(await runCommand(['ask', 'restart', '--url', url], { COUNTERSIGN_TOKEN: 'any' })).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('may have been stored'),
  });
});

test('a read is printed, and a mistake names its cause', async () => {
  const company = await openWithCallers();
  expect(JSON.parse((await run(company, ['ask', 'get_resource', 'id=res_184'])).stdout)).toMatchObject({
    status: 'active',
  });
  const mistakes = await Promise.all([
    run(company, ['ask', 'send_remindr']),
    run(company, ['ask', 'send_reminder', 'to=kim']),
    run(company, ['ask', ...OFF], {}),
    run(company, ['ask', ...OFF], { COUNTERSIGN_TOKEN: 'wrong' }),
    run(company, ['ask', ...OFF, '--url', `${company.url()}/console`]),
  ]);
  expect(mistakes.map(({ code, stderr }) => `${code} ${stderr}`)).toEqual(
    [
      /^1 .*Did you mean `send_reminder`/,
      /^1 .*invoice/,
      /^1 There is no token/,
      /^1 .*does not know this token/,
      /^1 .*Check the address/,
    ].map((words) => expect.stringMatching(words)),
  );
  expect(await company.states()).toEqual([]);
});
