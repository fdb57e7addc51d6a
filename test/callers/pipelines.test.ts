import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { generateKeyPair, UnsecuredJWT } from 'jose';
import { OFF, openWithCallers, startIssuer, SUPPORT_TOKEN } from '../support/callers.ts';
import { runCommand } from '../support/command.ts';

const AUDIENCE = 'https://countersign.example.com';
/** As GitHub documents them. */
const RUN = {
  aud: AUDIENCE,
  sub: 'repo:acme/shop:ref:refs/heads/main',
  repository: 'acme/shop',
  repository_id: '74',
  ref: 'refs/heads/main',
  event_name: 'push',
  run_id: '9001',
  run_attempt: '1',
  actor: 'Lena-K',
  actor_id: '12',
};

async function open(oidc: object = {}, change?: (config: any) => void, env?: Record<string, string>) {
  const issuer = await startIssuer();
  const company = await openWithCallers({
    env,
    config(config) {
      delete config.callers.deploys.token;
      config.callers.deploys.oidc = {
        provider: 'github',
        issuer: issuer.url,
        audience: AUDIENCE,
        claims: { repository_id: 74 },
        ...oidc,
      };
      config.people.lena.attributes = { github: 'lena-k' };
      config.people.omar.groups.push('sre');
      change?.(config);
    },
  });
  return Object.assign(company, {
    issuer,
    run: async (claims: object) => company.as(await issuer.sign(claims)),
  });
}

test('the card shows a run’s claims and who started it, and neither they nor the owner may approve', async () => {
  const company = await open();
  const { id } = (await (await company.run(RUN)).ask(OFF, '9001')).body;
  const card = await company.cardOf(id);
  expect(card.text).toMatch(/Started by\W+Lena/);
  expect(card.text).toContain('ref: refs/heads/main');
  for (const person of ['lena', 'noah'])
    expect(await company.isTold(person, 'Approve', card)).toContain('You own or started');
  await company.presses('omar', 'Approve', card);

  const rerun = await company.run({ ...RUN, run_attempt: '2' });
  expect((await rerun.ask(OFF, '9001')).body.id).toBe(id);
  expect(await rerun.ended(id)).toMatchObject({ outcome: 'completed' });
  expect(company.inventory.ledger).toHaveLength(1);
  expect(company.issuer.asked).toEqual(['/.well-known/openid-configuration', '/keys']);
});

test('a rule can test the claims, and people in chat pass the same rule', async () => {
  const when =
    'caller.id == "deploys" && (caller.claims.ref != "refs/heads/main" || size(caller.startedBy) == 0)';
  const company = await open({}, (config) =>
    config.policy.push({ name: 'main-only', tools: [OFF.tool], when, deny: 'Only from main.' }),
  );
  for (const other of [{ ref: 'refs/heads/try' }, { actor: 'stranger' }]) {
    const run = await company.run({ ...RUN, ...other });
    expect((await run.ended((await run.ask(OFF)).body.id)).status).toContain('Only from main.');
  }
  await company.cardOf((await (await company.run(RUN)).ask(OFF)).body.id);
  expect((await company.asks('mia', 'run set_resource_status id=res_184 status=inactive')).text).toContain(
    'Waiting',
  );
});

test('an open request lapses when the config no longer pins its claims', async () => {
  const company = await open();
  const card = await company.cardOf((await (await company.run(RUN)).ask(OFF)).body.id);
  await company.restart((config) => (config.callers.deploys.oidc.claims.ref = 'refs/heads/release'));
  await company.presses('omar', 'Approve', card);
  await company.reaches(card, 'FAILED');
  expect(company.inventory.ledger).toEqual([]);
});

test('a wrong, expired or foreign token is refused with its cause, and no other issuer is asked', async () => {
  const company = await open();
  const { issuer } = company;
  const other = await startIssuer();
  const tokens = {
    'another audience': issuer.sign({ ...RUN, aud: 'https://vault.example.com' }),
    expired: issuer.sign({ ...RUN, exp: Math.floor(Date.now() / 1000) - 60 }),
    '`exp` claim': issuer.sign({ ...RUN, exp: undefined }),
    '`repository_id` claim': issuer.sign({ ...RUN, repository_id: '75' }),
    '`event_name` claim': issuer.sign({ ...RUN, event_name: 'pull_request_target' }),
    'an issuer that the config does not name': other.sign(RUN),
    'not signed': issuer.sign(RUN, (await generateKeyPair('RS256')).privateKey),
    'signed by its issuer': `${new UnsecuredJWT({ ...RUN, iss: issuer.url }).setExpirationTime('5m').encode()}`,
  };
  for (const [cause, token] of Object.entries(tokens))
    expect(await company.as(await token).ask(OFF)).toMatchObject({
      status: 401,
      body: { detail: expect.stringContaining(cause) },
    });
  expect(other.asked).toEqual([]);
  expect(await company.sql('select from countersign.requests')).toEqual([]);
});

test('an issuer that is down means "try again", and not a refusal', async () => {
  const company = await open();
  const run = await company.run(RUN);
  company.issuer.stop();
  expect(await run.ask(OFF)).toMatchObject({ status: 503, body: { code: 'unavailable' } });
});

test('GitLab: only protected refs of the project in which the job runs, and the starter is found by address', async () => {
  const company = await open(
    { provider: 'gitlab', claims: { project_id: '20' } },
    (config) => (config.people.lena.email = 'lena@corp.example'),
  );
  const job = {
    aud: AUDIENCE,
    project_id: '20',
    job_project_id: '20',
    ref_protected: 'true',
    user_email: 'Lena@corp.example',
  };
  for (const other of [{ ref_protected: 'false' }, { job_project_id: '21' }])
    expect((await (await company.run({ ...job, ...other })).ask(OFF)).status).toBe(401);
  const card = await company.cardOf((await (await company.run(job)).ask(OFF)).body.id);
  expect(await company.isTold('lena', 'Approve', card)).toContain('You own or started');
});

test('Kubernetes: a service account’s token is checked against keys in a file', async () => {
  const [iss, sub] = ['https://kubernetes.default.svc', 'system:serviceaccount:shop:deployer'];
  const company = await open({
    provider: 'kubernetes',
    issuer: iss,
    claims: { sub },
    keys: { file: 'keys.json' },
  });
  await writeFile(join(company.folder, 'keys.json'), JSON.stringify(company.issuer.keys));
  const pod = { iss, sub, aud: [AUDIENCE], 'kubernetes.io': { namespace: 'shop' } };
  expect((await (await company.run({ ...pod, sub: `${sub}2` })).ask(OFF)).status).toBe(401);
  expect((await company.cardOf((await (await company.run(pod)).ask(OFF)).body.id)).text).toContain(sub);
});

test('`check` names each mistake in `callers`', async () => {
  const company = await openWithCallers({
    start: false,
    config(config) {
      const { deploys } = config.callers;
      const oidc = { provider: 'github', audience: AUDIENCE, claims: { repository: 'acme/shop' } };
      Object.assign(config.callers, {
        twin: deploys,
        open: { ...deploys, token: undefined, oidc },
        none: { ...deploys, token: undefined },
        short: { ...deploys, token: 'secret' },
        wide: { ...deploys, groups: ['everyone'] },
        orphan: { ...deploys, owner: 'noa' },
      });
      config.personalAgents = {};
      config.policy[1].approval = { from: ['ci'], agents: true };
    },
  });
  const { stderr } = await company.cli('check');
  for (const cause of [
    'same token',
    'Pin `repository_id`',
    'either `token` or `oidc`',
    '16 characters',
    'a group of its own',
    'no person `noa`',
    'Add a `console`',
    'extends `requester: true`',
    'Nobody is in the group `ci`',
  ])
    expect(stderr).toContain(cause);
  expect(stderr).not.toContain('0123456789abcdef');
});

test('the policy can be tried out for a caller without any token, and `doctor` reads its issuer’s keys', async () => {
  const when = 'caller.id == "deploys" && caller.claims.ref != "refs/heads/main"';
  const company = await open(
    {},
    (config) => {
      config.policy.push({ name: 'main-only', tools: [OFF.tool], when, deny: 'Only from main.' });
      config.callers.support.token = '${SUPPORT_TOKEN}';
    },
    { SUPPORT_TOKEN },
  );
  const explained = async (claims: string) => {
    const situation = ['--as', 'caller:deploys', '--claims', claims, '--current', '{ tier: low, owner: x }'];
    const { stdout, stderr } = await runCommand(
      ['--config', company.file, 'policy', 'explain', OFF.tool, 'id=a', 'status=active', ...situation],
      { ...company.env, SUPPORT_TOKEN: undefined },
    );
    return stdout + stderr;
  };
  expect(await explained('{ ref: refs/heads/try }')).toContain('Only from main.');
  const allowed = await explained('{ ref: refs/heads/main, actor: lena-k }');
  expect(allowed).toMatch(/omar/i);
  expect(allowed).not.toMatch(/lena|noah/i);

  expect((await company.cli('doctor')).stdout).toMatch(/ok +caller deploys/);
  company.issuer.stop();
  expect((await company.cli('doctor')).stdout).toMatch(/FAIL +caller deploys/);
});
