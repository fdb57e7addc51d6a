import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Complaint } from '../value/complaint.ts';

function isRunning(pid: number): boolean {
  try {
    // In a container, the process that was killed may well have had our own id.
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Keeps a second demo from overwriting this one's files. Returns what gives the folder up. */
export function claimFolder(folder: string): () => void {
  const file = join(folder, 'demo.pid');
  if (existsSync(file)) {
    const pid = Number(readFileSync(file, 'utf8'));
    if (isRunning(pid)) {
      throw new Complaint(
        `The demo is already running, as process ${pid}. Stop it, or set COUNTERSIGN_STATE_DIR to another folder for a second one. If that process is not the demo, delete ${file}.`,
      );
    }
    rmSync(file);
  }
  writeFileSync(file, String(process.pid), { flag: 'wx' });
  return () => rmSync(file, { force: true });
}
