export class TimedOut extends Error {
  override readonly name: string = 'TimedOut';
}

/** Rejects with TimedOut once the time is up, whether or not `work` heeds its signal. */
export async function withDeadline<Result>(
  ms: number,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const expired = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => {
      const reason = new TimedOut(`No answer came within ${ms / 1000} s.`);
      reject(reason);
      controller.abort(reason);
    }, ms);
  });
  try {
    return await Promise.race([expired, work(controller.signal)]);
  } finally {
    clearTimeout(timer);
  }
}

/** For work that is under way already. It goes on, and may still succeed. */
export function within<Result>(ms: number, work: Promise<Result>): Promise<Result> {
  return withDeadline(ms, () => work);
}
