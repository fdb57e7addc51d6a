import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { startNode } from '../support/command.ts';
import { afterTest, idOf, openCompany } from '../support/company.ts';

const run = promisify(execFile);
const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const project = mkdtempSync(join(tmpdir(), 'countersign-project-'));
const installed = join(project, 'node_modules/countersign');
const example = (name: string) => readFileSync(join(ROOT, 'examples', name), 'utf8');
let manifest;

/** Installs the tarball as npm would, but links the declared dependencies instead of fetching them. */
beforeAll(async () => {
  const pack = ['pack', '--ignore-scripts', '--offline', '--silent', '--pack-destination', project];
  const { stdout } = await run('npm', pack, { cwd: ROOT });
  mkdirSync(installed, { recursive: true });
  await run('tar', ['-xzf', join(project, stdout.trim()), '-C', installed, '--strip-components=1']);
  manifest = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  for (const name of [...Object.keys(manifest.dependencies), '@types/node']) {
    const link = join(project, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), link);
  }
  cpSync(join(ROOT, 'examples/custom.mjs'), join(project, 'custom.mjs'));
});
afterAll(() => rmSync(project, { recursive: true }));

test('the example is under 40 lines, and the docs show it as it is', () => {
  expect(readFileSync(join(ROOT, 'docs/reference/extending.md'), 'utf8')).toContain(example('custom.mjs'));
  expect(example('custom.mjs').trimEnd().split('\n').length).toBeLessThan(40);
});

test('the example runs from the installed package, also with its reply lost', async () => {
  const company = await openCompany({
    start: false,
    config: (config) => Object.assign(config, parse(example('custom.yml')), { slack: config.slack }),
  });
  const file = join(project, 'countersign.yml');
  cpSync(company.file, file);
  const bot = await startNode(
    [join(installed, manifest.bin.countersign), 'start', '--config', file],
    company.env,
  );
  afterTest(bot.kill);
  company.slack.deliverTo(bot.url);

  const first = await company.approved('run add_supplier name=Nordholz taxId=DE123456789');
  await company.shows(first, 'Completed');
  company.erp.writes.next({ kind: 'drop-reply' });
  const second = await company.approved('run add_supplier name=Birch taxId=SE123456789');
  await company.shows(second, 'Completed');

  expect(company.erp.received.map(({ body }) => body)).toEqual([
    { name: 'Nordholz', taxId: 'DE123456789', externalRef: idOf(first) },
    { name: 'Birch', taxId: 'SE123456789', externalRef: idOf(second) },
  ]);
  expect(await company.sql('select outcome from countersign.attempts order by recorded_at')).toEqual([
    { outcome: 'accepted' },
    { outcome: 'unknown' },
  ]);
});

test('the installed package offers the conformance suite', async () => {
  const script = "console.log(Object.keys(await import('countersign/conformance')).join())";
  const { stdout } = await run(process.execPath, ['--input-type=module', '-e', script], { cwd: project });
  expect(stdout.trim()).toBe('conformanceChecks,connectorSystem');
});

test('the installed package infers types from the schemas', async () => {
  cpSync(join(ROOT, 'test/extension/typed.mts'), join(project, 'typed.mts'));
  const options = [
    '--noEmit',
    '--strict',
    '--skipLibCheck',
    '--module',
    'nodenext',
    '--types',
    'node',
    'typed.mts',
  ];
  const compiler = join(ROOT, 'node_modules/typescript/bin/tsc');
  const { stdout } = await run(process.execPath, [compiler, ...options], { cwd: project }).catch(
    (failed) => failed,
  );
  expect(stdout).toBe('');
});
