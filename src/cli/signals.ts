/** Stays subscribed, since one Ctrl-C under npm arrives several times and a repeat must not cut the shutdown short. */
export function untilSignalled(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => resolve());
  });
}
