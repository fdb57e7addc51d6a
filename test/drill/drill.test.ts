import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { COMMAND, runCommand } from '../support/command.ts';
import { until } from '../support/until.ts';

/** A drill takes about a minute on a quiet machine, and several times that on a loaded one. */
const PATIENCE_MS = 300_000;

let temp: string;
beforeEach(() => void (temp = mkdtempSync(join(tmpdir(), 'drill-test-'))));
afterEach(() => rmSync(temp, { recursive: true, force: true }));

const drill = (args: string, env = {}) => runCommand(['drill', ...args.split(' ')], { TMPDIR: temp, ...env });

/** A file of the running drill, once it holds the text. */
function scratchFile(name: string, text: string) {
  const read = () => {
    const file = join(temp, readdirSync(temp)[0] ?? '', name);
    const content = existsSync(file) ? readFileSync(file, 'utf8') : '';
    return content.includes(text) ? content : '';
  };
  return until(`${name} holds ${text}`, read, PATIENCE_MS);
}

function isAlive(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test(
  'a short drill passes, and touches nothing of the user’s own',
  async () => {
    let calls = 0;
    const own = createServer((socket) => void (calls++, socket.destroy())).listen(0, '127.0.0.1');
    await once(own, 'listening');
    const address = `127.0.0.1:${(own.address() as AddressInfo).port}`;
    const { stdout, stderr, code } = await drill('--operations 200 --kills 10 --seed 2 --json', {
      DATABASE_URL: `postgres://${address}/own`,
      REDIS_URL: `redis://${address}`,
      COUNTERSIGN_STATE_DIR: join(temp, 'own'),
    }).finally(() => own.close());

    expect(stderr).toContain('Drill with seed 2');
    const result = JSON.parse(stdout);
    expect(result).toMatchObject({
      offences: [],
      passed: true,
      counts: { duplicates: 0, unapprovedWrites: 0, lostRequests: 0, falseCompleted: 0, falseFailed: 0 },
      faults: {
        kills: 10,
        freezes: 3,
        'Postgres restarts': 1,
        revocations: 1,
        failovers: 1,
        'snapshot restores': 1,
        'stops among the lost commits': expect.any(Number),
        'suspensions among the lost commits': 1,
      },
    });
    expect(result.states.COMPLETED).toBeGreaterThan(30);
    expect(result.compensations).toBeGreaterThan(0);
    expect(result.faults['warned cards']).toBeGreaterThan(0);
    expect(result.toldToCallers.completed).toBeGreaterThan(0);
    expect(result.faults['reruns by callers']).toBeGreaterThan(0);
    expect(result.faults.plans).toBeGreaterThan(0);
    expect(result.unknownOutcomes.all).toBeGreaterThan(0);
    expect(code).toBe(0);
    expect(calls).toBe(0);
    expect(readdirSync(temp)).toEqual([]);
  },
  PATIENCE_MS,
);

test(
  'a write that nobody approved fails the drill, which names it and keeps its folder',
  async () => {
    const running = drill('--operations 1 --kills 0 --seed 2 --queue postgres');
    const targets = Object.values<any>(parse(await scratchFile('countersign.yml', 'targets')).targets);
    const post = ({ baseUrl, auth }: any) =>
      fetch(`${baseUrl}/accounts/a1`, {
        method: 'POST',
        headers: { authorization: `Bearer ${auth.bearer}` },
        body: '{"ref":"stray"}',
      }).then(
        (reply) => reply.json().then(() => reply.ok),
        () => false,
      );
    await scratchFile('web.log', '"ready"');
    await until(
      'a target takes the write',
      async () => (await Promise.all(targets.map(post))).includes(true),
      PATIENCE_MS,
    );

    const { stdout, code } = await running;
    const folder = join(temp, readdirSync(temp)[0]!);
    expect(stdout).toMatch(/Unapproved writes +stray +It was written to a1, and nobody asked for it/);
    expect(stdout).not.toContain('Nothing moved');
    expect(stdout).toContain(`kept in ${folder}`);
    expect(readdirSync(folder)).toEqual(expect.arrayContaining(['evidence.json', 'web.log', 'postgres']));
    expect(code).toBe(1);

    const listed = await runCommand(['operations', 'list', '--config', join(folder, 'countersign.yml')], {
      DATABASE_URL: '',
      COUNTERSIGN_KEY: readFileSync(/\$\(cat (\S+)\)/.exec(stdout)![1]!, 'utf8'),
      COUNTERSIGN_STATE_DIR: folder,
    });
    expect(listed).toMatchObject({ code: 0, stderr: expect.not.stringContaining('COUNTERSIGN_KEY') });
  },
  PATIENCE_MS,
);

test(
  'Ctrl-C leaves no process and no file',
  async () => {
    const child = spawn(process.execPath, [COMMAND, 'drill'], {
      env: { PATH: process.env.PATH, TMPDIR: temp },
      stdio: 'ignore',
    });
    const closed = once(child, 'close');
    const logs = await Promise.all(
      ['web', 'web2', 'worker1', 'worker2', 'worker3'].map((name) => scratchFile(`${name}.log`, '"ready"')),
    );
    const postmaster = await scratchFile('postgres/data/postmaster.pid', 'ready');
    const pids = [Number.parseInt(postmaster), ...logs.map((log) => Number(/"pid":(\d+)/.exec(log)![1]))];
    expect(pids.some(isAlive)).toBe(true);

    child.kill('SIGINT');
    expect(await closed).toEqual([1, null]);
    expect(readdirSync(temp)).toEqual([]);
    await until('its processes are gone', () => !pids.some(isAlive));
  },
  PATIENCE_MS,
);

test.each([
  ['--operations 0', 'It must be a whole number from 1 to'],
  ['--operations 5 --kills 6', 'Lower --kills'],
  ['--seed lucky', 'It must be a whole number'],
  ['--queue redis', 'needs redis-server on PATH'],
])('%s is refused before anything starts', async (args, complaint) => {
  const { stderr, code } = await drill(args, { PATH: temp });
  expect(stderr).toContain(complaint);
  expect(code).toBe(1);
  expect(readdirSync(temp)).toEqual([]);
});
