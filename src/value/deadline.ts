export class TimedOut extends Error {}

/** Rejects with TimedOut once the time is up, whether or not `work` heeds its signal. */
export async function withDeadline<Result>(
  ms: number,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const expired = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => {
      const reason = new TimedOut(`The target did not finish answering within ${ms / 1000} s.`);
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
