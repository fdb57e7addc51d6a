import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, ROOT, succeeds } from './run.js';

function read(file) {
  return JSON.parse(readFileSync(join(ROOT, file), 'utf8'));
}

function isInstalled(folder, { version, optional }) {
  const manifest = join(folder, 'package.json');
  // Optional packages are mostly builds for other systems.
  return existsSync(join(ROOT, manifest)) ? read(manifest).version === version : optional;
}

export function checkNode() {
  const oldest = read('package.json').engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) < 0) {
    fail(
      `Countersign needs Node.js ${oldest} or newer, and this is ${process.versions.node}. Install a newer one.`,
    );
  }
}

/** Brings a project's node_modules in line with its lock file. */
export function installPackages(project = '.') {
  const locked = Object.entries(read(join(project, 'package-lock.json')).packages).filter(
    ([folder]) => folder !== '',
  );
  if (locked.every(([folder, entry]) => isInstalled(join(project, folder), entry))) return;
  console.error('Installing npm packages…');
  // Unlike `npm ci`, this keeps what is already right. Without the flag, NODE_ENV=production leaves the compiler out.
  if (!succeeds(['npm', 'install', '--no-save', '--include=dev', '--no-audit', '--no-fund'], project)) {
    fail('The npm packages could not be installed. Fix what npm reports above, then try again.');
  }
}
