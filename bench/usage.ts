import { readdirSync, readFileSync } from 'node:fs';
import { sum } from './statistics.ts';

/** Linux reports times in hundredths of a second, whatever its own tick. */
const TICK_MS = 10;

/** Empty for a process that has just ended. */
function procFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch (error) {
    if (['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code ?? '')) return '';
    throw error;
  }
}

function statOf(pid: number): { parent: number; ticks: number } {
  // The program's name may hold spaces, so fields are counted from its end.
  const fields = procFile(pid, 'stat')
    .replace(/^.*\) /s, '')
    .split(' ')
    .map(Number);
  return { parent: fields[1] ?? 0, ticks: sum(fields.slice(11, 15)) };
}

function familyOf(pid: number): number[] {
  const everyone = readdirSync('/proc').map(Number).filter(Number.isInteger);
  return [pid, ...everyone.filter((other) => statOf(other).parent === pid)];
}

/** User and system time of a process, its threads and its children, living or ended. */
export function cpuMs(pid: number): number {
  for (;;) {
    const family = familyOf(pid);
    const ticks = sum(family.map((member) => statOf(member).ticks));
    // A child that ended meanwhile has moved its time to its parent, and was counted twice or not at all.
    if (String(familyOf(pid)) === String(family)) return ticks * TICK_MS;
  }
}

/** The resident memory of the process or of its largest child. */
export function residentMb(pid: number): number {
  const kibibytes = (member: number) => Number(/VmRSS:\s*(\d+)/.exec(procFile(member, 'status'))?.[1] ?? 0);
  return (Math.max(...familyOf(pid).map(kibibytes)) * 1024) / 1e6;
}
