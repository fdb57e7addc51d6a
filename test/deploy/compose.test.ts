import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { describeWithProgram } from '../support/program.ts';

describeWithProgram('docker-compose', 'the Compose file', (compose) => {
  /** `config` only reads files, and needs no engine. */
  async function resolved(variables: string) {
    const folder = mkdtempSync(join(tmpdir(), 'countersign-compose-'));
    cpSync('deploy/compose.yaml', join(folder, 'compose.yaml'));
    writeFileSync(join(folder, '.env'), variables);
    const { stdout } = await promisify(execFile)(compose, ['config', '--format', 'json'], {
      cwd: folder,
      env: { HOME: folder },
    }).finally(() => rmSync(folder, { recursive: true }));
    return JSON.parse(stdout).services;
  }

  test('hands both roles the variables in .env and the database, and publishes only the web port', async () => {
    const { web, worker, postgres, redis } = await resolved(
      'POSTGRES_PASSWORD=pw\nCOUNTERSIGN_KEY=key\nSLACK_BOT_TOKEN=token\n',
    );
    for (const { environment } of [web, worker]) {
      expect(environment).toMatchObject({
        DATABASE_URL: 'postgres://countersign:pw@postgres/countersign',
        COUNTERSIGN_KEY: 'key',
        SLACK_BOT_TOKEN: 'token',
      });
    }
    expect([web, worker, postgres, redis].flatMap(({ ports = [] }) => ports)).toMatchObject([
      { host_ip: '127.0.0.1' },
    ]);
  });

  test('has no default for a secret', async () => {
    await expect(resolved('POSTGRES_PASSWORD=pw\n')).rejects.toThrow('32 random characters');
    await expect(resolved('COUNTERSIGN_KEY=key\n')).rejects.toThrow('POSTGRES_PASSWORD');
  });
});
