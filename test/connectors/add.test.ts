import {
  chmod,
  lstat,
  mkdir,
  mkdtemp,
  readdir,
  readFile,
  rename,
  rm,
  stat,
  symlink,
  writeFile,
} from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { withInclude } from '../../src/cli/add-include.ts';
import { connectorFile, readConnector } from '../../src/config/connectors/connector.ts';
import { runCommand } from '../support/command.ts';
import { afterTest } from '../support/company.ts';

const CONNECTORS = await readdir(new URL('../../connectors', import.meta.url));
const SLACK = { SLACK_CHANNEL: 'C0OPS', SLACK_REQUESTER: 'U0MIA', SLACK_APPROVER: 'U0LENA' };
const OWN_CONFIG = `format: 1
tenant: acme # ours
channels: { ops: { slack: C0OPS } }
people:
  mia: { slack: U0MIA, groups: [devs] }
  omar: { slack: U0OMAR, groups: [oncall, '42'] }
reconciliation: { channel: ops, resolvers: [oncall] }
`;

async function newFolder(config?: string) {
  const folder = await mkdtemp(join(tmpdir(), 'countersign-add-'));
  afterTest(() => rm(folder, { recursive: true }));
  const file = join(folder, 'countersign.yml');
  if (config) await writeFile(file, config);
  return {
    folder,
    file,
    cli: (...args: string[]) => runCommand(['--config', file, ...args]),
    check: () => runCommand(['--config', file, 'check', '--without-secrets'], SLACK),
    read: (name = 'countersign.yml') => readFile(join(folder, name), 'utf8'),
  };
}

test('every connector is listed, and all of them load together after init and add', async () => {
  const { cli, check, read } = await newFolder();
  await cli('init');
  const listed = (await cli('connectors')).stdout;
  for (const name of CONNECTORS) {
    expect(listed).toMatch(new RegExp(`^${name} +\\w`, 'm'));
    expect(await readFile('docs/connectors.md', 'utf8')).toContain(`(../connectors/${name}/README.md)`);
    const { code, stdout, stderr } = await cli('add', name);
    expect({ name, code, stderr }).toEqual({ name, code: 0, stderr: '' });
    expect(stdout).toContain(`${name}/README.md`);
    const { credentials, doctor } = await readConnector(connectorFile(name, '.'));
    expect(stdout).toContain(credentials!.split('\n')[0]);
    expect(doctor).not.toEqual([]);
    expect(await read(`${name}.yml`)).not.toMatch(/^[^#\n]*requester: true/m);
  }
  const { stdout, stderr } = await check();
  expect(stderr).toBe('');
  for (const name of CONNECTORS) expect(stdout).toContain(`(writes to ${name})`);
}, 120_000);

test("the rules get the company's own groups", async () => {
  const usual = await newFolder(OWN_CONFIG);
  expect((await usual.cli('add', 'unleash')).stdout).toContain('oncall to ask, and oncall to approve');

  const { cli, check, folder } = await newFolder(OWN_CONFIG);
  expect((await cli('add', 'unleash', '--staff', 'dves')).stderr).toContain('Did you mean `devs`?');
  expect(await readdir(folder)).toEqual(['countersign.yml']);
  await cli('add', 'unleash', '--staff', 'devs', '--approvers', '42');
  expect((await check()).stdout).toMatch(/May ask +devs .*\n +Must approve +1 from 42/);
});

test('nothing is overwritten, and a second add changes nothing', async () => {
  const { cli, read, folder } = await newFolder(OWN_CONFIG);
  await writeFile(join(folder, 'unleash.yml'), 'mine');
  expect(await cli('add', 'unleash')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('there already'),
  });
  expect([await read(), await read('unleash.yml')]).toEqual([OWN_CONFIG, 'mine']);

  await rm(join(folder, 'unleash.yml'));
  await cli('add', 'unleash');
  const added = await read();
  expect((await cli('add', 'unleash')).stderr).toContain('has a target `unleash` already');
  expect(await read()).toBe(added);
});

test('a linked config stays a link, with its rights', async () => {
  const { cli, read, file, folder } = await newFolder(OWN_CONFIG);
  await rename(file, join(folder, 'real.yml'));
  await chmod(join(folder, 'real.yml'), 0o660);
  await symlink('real.yml', file);
  await cli('add', 'unleash');
  expect((await lstat(file)).isSymbolicLink()).toBe(true);
  expect((await stat(file)).mode & 0o777).toBe(0o660);
  expect(await read('real.yml')).toBe(OWN_CONFIG.replace('# ours', '# ours\n\ninclude: [unleash.yml]'));
});

test('a config that covers the file already, or cannot be edited safely, stays as it is', async () => {
  const covering = await newFolder(`${OWN_CONFIG}include: ['*.yml']\n`);
  expect((await covering.cli('add', 'unleash')).stdout).toContain('includes');
  expect(await covering.read()).toBe(`${OWN_CONFIG}include: ['*.yml']\n`);

  const json = JSON.stringify(parse(OWN_CONFIG));
  const { cli, read } = await newFolder(json);
  expect((await cli('add', 'unleash')).stdout).toContain('1. Add unleash.yml to `include`');
  expect(await read()).toBe(json);
});

test("a company's own connector is added by its folder", async () => {
  const { cli, check, folder } = await newFolder(OWN_CONFIG);
  await mkdir(join(folder, 'flags'));
  for (const name of ['connector.yml', 'starter.yml']) {
    const text = await readFile(new URL(`../../connectors/unleash/${name}`, import.meta.url), 'utf8');
    await writeFile(join(folder, 'flags', name), text.replace('connector: unleash', 'connector: ./flags'));
  }
  expect((await cli('add', './flags')).stdout).toContain('flags.yml');
  expect((await check()).stdout).toContain('unleash_switch_flag (writes to unleash)');
});

test.each([
  ['tenant: a', 'tenant: a\n\ninclude: [x.yml]'],
  ['\uFEFFtenant: a # b\r\n...\r\n', '\uFEFFtenant: a # b\r\n\r\ninclude: [x.yml]\r\n...\r\n'],
  ['tenant: a # b\rformat: 1\r', 'tenant: a # b\r\rinclude: [x.yml]\rformat: 1\r'],
  ['include: []\n', 'include: [x.yml]\n'],
  ['include: [\n  a.yml, # b\n]\n', 'include: [\n  a.yml, x.yml, # b\n]\n'],
  ['include:\n- a.yml # b\n# c\n', 'include:\n- a.yml # b\n- x.yml\n# c\n'],
  ['include:\n    - "a.yml"', 'include:\n    - "a.yml"\n    - x.yml'],
  ['include: # none\ntenant: a\n', 'include: # none\n  - x.yml\ntenant: a\n'],
  ['{ "tenant": "a" }', undefined],
  ['include: &all [a.yml]\nother: *all\n', undefined],
])('the include of %j', (before, after) => {
  expect(withInclude(before, 'x.yml')).toBe(after);
});

test('the connector in docs/connectors.md loads as the page says', async () => {
  const page = await readFile('docs/connectors.md', 'utf8');
  const [connector, naming] = [...page.matchAll(/```yaml\n(.*?)```/gs)].slice(-2).map(([, text]) => text!);
  const { check, folder } = await newFolder(OWN_CONFIG + naming);
  await mkdir(join(folder, 'connectors/shop'), { recursive: true });
  await writeFile(join(folder, 'connectors/shop/connector.yml'), connector!);
  expect((await check()).stdout).toContain('release_order (writes to shop)');
});
