import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const COMMAND = fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url));

/** The built `countersign demo`, on a state folder of its own. */
export class RunningDemo {
  url = '';
  output = '';
  #child: ChildProcess | undefined;

  constructor(
    readonly stateDir = mkdtempSync(join(tmpdir(), 'countersign-demo-')),
    private readonly command = COMMAND,
  ) {}

  /** Rejects with what the command printed, if it ends before it is ready. */
  async start(env: Record<string, string> = {}, ...args: string[]) {
    const child = spawn(process.execPath, [this.command, 'demo', ...args], {
      env: { PATH: process.env.PATH, COUNTERSIGN_STATE_DIR: this.stateDir, PORT: '0', ...env },
    });
    this.#child = child;
    this.output = '';
    child.stderr.on('data', (text) => (this.output += text));
    this.url = await new Promise((resolve, reject) => {
      child.on('close', (code) => reject(new Error(`The demo ended with ${code}: ${this.output}`)));
      child.stdout.on('data', (text) => {
        const url = /Open (http:\S+)\n/.exec((this.output += text))?.[1];
        if (url) resolve(url);
      });
    });
  }

  get port() {
    return new URL(this.url).port;
  }

  /** The address and header of the printed line that connects an MCP client. */
  get mcp() {
    const [, url, authorization] =
      /^claude mcp add --transport http countersign (\S+) --header "Authorization: (.+)"$/m.exec(
        this.output,
      )!;
    return { url: url!, headers: { authorization: authorization! } };
  }

  /** Returns the exit code. */
  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    const child = this.#child;
    if (child?.kill(signal)) await once(child, 'exit');
    return child?.exitCode;
  }

  async remove() {
    await this.stop();
    rmSync(this.stateDir, { recursive: true, force: true });
  }
}
