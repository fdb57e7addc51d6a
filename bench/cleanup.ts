const closers: (() => Promise<unknown>)[] = [];
let closing = Promise.resolve();

/** Undone when the scenario ends or the run is interrupted, last first. */
export function afterScenario(closer: () => Promise<unknown>): void {
  closers.push(closer);
}

export function cleanUp(): Promise<void> {
  return (closing = closing.then(async () => {
    while (closers.length > 0) await closers.pop()!().catch(console.error);
  }));
}
