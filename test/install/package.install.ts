// Real installs from the registry are slow, so `npm test` leaves this file to `npm run test:install`.
import { execFile } from 'node:child_process';
import { appendFileSync, cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from '@jest/globals';
import { RunningDemo } from '../demo/running-demo.ts';
import { startNode } from '../support/command.ts';
import { afterTest, openCompany } from '../support/company.ts';
import { firstApproval, starterVariables } from './first-approval.ts';

const INSTALL_WITHIN_MS = 900_000;
/** With room to grow, yet close enough that a heavy dependency or a stray folder is noticed. */
const MOST_TARBALL_MB = 3;
const MOST_INSTALLED_MB = 400;

const scratch = mkdtempSync(join(tmpdir(), 'countersign-install-'));
afterAll(() => rmSync(scratch, { recursive: true }), INSTALL_WITHIN_MS);

async function run(cwd: string, program: string, ...args: string[]) {
  return (await promisify(execFile)(program, args, { cwd })).stdout;
}

async function tarball() {
  const [{ filename, files, size }] = JSON.parse(
    await run('.', 'npm', 'pack', '--json', '--pack-destination', scratch),
  );
  const shipped =
    /^(dist\/(src|jobs|adapters)\/|(connectors|migrations|docs|examples|deploy)\/|(package\.json|manifest\.yml|[A-Z]+\.md|LICENSE)$)/;
  expect(files.map(({ path }) => path).filter((path) => !shipped.test(path))).toEqual([]);
  expect(size / 1e6).toBeLessThan(MOST_TARBALL_MB);
  return join(scratch, filename);
}

/** A repository of the tracked files as they are now, committed or not. */
async function gitUrl() {
  const repository = join(scratch, 'repository');
  for (const file of (await run('.', 'git', 'ls-files', '-z')).split('\0').filter(existsSync))
    cpSync(file, join(repository, file));
  const git = (...args: string[]) =>
    run(repository, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@corp.example', ...args);
  await git('init');
  await git('add', '--all');
  await git('commit', '--quiet', '--no-gpg-sign', '--message', 'As checked out');
  return `git+file://${repository}`;
}

test.each([
  ['a tarball', tarball],
  ['a git URL', gitUrl],
])(
  'installed from %s, the demo runs, and init and start lead to an approval',
  async (name, source) => {
    const project = join(scratch, source.name);
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{}');
    await run(project, 'npm', 'install', '--engine-strict', '--no-audit', '--no-fund', await source());
    const megabytes = Number.parseInt(await run(project, 'du', '-sm', 'node_modules'));
    console.log(`Installed from ${name}: ${megabytes} MB`);
    const command = join(project, 'node_modules/.bin/countersign');

    const demo = new RunningDemo(undefined, command);
    afterTest(() => demo.remove());
    await demo.start();
    const page = await (await fetch(demo.url)).text();
    const assets = [...page.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, path]) => new URL(path!, demo.url));
    expect(assets).not.toEqual([]);
    for (const asset of assets.filter(({ origin }) => origin === new URL(demo.url).origin))
      expect([asset.pathname, (await fetch(asset)).status]).toEqual([asset.pathname, 200]);
    expect(await demo.stop()).toBe(0);

    const company = await openCompany({ start: false });
    await company.sql('drop schema countersign cascade');
    expect(await run(project, command, 'connectors')).toMatch(/^unleash /m);
    await run(project, command, 'init');
    const file = join(project, 'countersign.yml');
    appendFileSync(file, 'server: { host: 127.0.0.1, port: 0 }\n');
    afterTest((await startNode([command, 'start', '--config', file], starterVariables(company))).kill);
    await firstApproval(company);
    expect(megabytes).toBeLessThan(MOST_INSTALLED_MB);
  },
  INSTALL_WITHIN_MS,
);
