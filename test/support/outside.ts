// Installs and runs the programs that test/outside pins.
import { execFile, execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { MINUTE } from '../../src/core/value/duration.ts';
import { describeWithProgram } from './program.ts';

export const OUTSIDE = fileURLToPath(new URL('../outside', import.meta.url));
export const INSTALL_MS = 5 * MINUTE;

const PACKAGES_SCRIPT = new URL('../../scripts/packages.js', import.meta.url).href;

export const run = promisify(execFile);

/** A suite that is given the path of a Node.js 24 or newer, from anywhere on PATH. */
export function describeWithNode24(name: string, suite: (node: string) => void) {
  const isFit = (path: string) => parseInt(execFileSync(path, ['--version']).toString().slice(1)) >= 24;
  describeWithProgram('node', `${name}, on Node.js 24`, suite, isFit);
}

/** In a process of its own, since the script exits on a failure. */
export async function installNodePackages() {
  const script = `(await import(${JSON.stringify(PACKAGES_SCRIPT)})).installPackages('test/outside')`;
  await run(process.execPath, ['--input-type=module', '--eval', script]);
}

/** Returns the Python of a virtual environment that has the pinned packages. */
export async function installPythonPackages(python: string) {
  const folder = join(OUTSIDE, '.venv');
  const own = join(folder, 'bin/python');
  await run(python, ['-m', 'venv', folder]);
  await run(own, ['-m', 'pip', 'install', '--quiet', '--requirement', join(OUTSIDE, 'requirements.txt')]);
  return own;
}
