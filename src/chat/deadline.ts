export class Overdue extends Error {
  override readonly name: string = 'Overdue';
}

/** Stops waiting after `ms`. The work itself goes on, and may still succeed. */
export function within<T>(ms: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Overdue(`No answer within ${ms} ms.`)), ms);
    work.finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}
