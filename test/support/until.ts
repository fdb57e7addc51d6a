import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 30_000;

/** Waits for something that gives no signal of its own, such as a row, and returns it. */
export async function until<T>(what: string, probe: () => T | Promise<T>, patienceMs = PATIENCE_MS) {
  const deadline = performance.now() + patienceMs;
  for (;;) {
    const found = await probe();
    if (found) return found;
    if (performance.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
    await sleep(15);
  }
}
