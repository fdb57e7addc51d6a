import cliProgress from 'cli-progress';

const STEPS = 1000;

/** Runs the task under a bar on standard error, if that is a terminal. The task tells how far it is, from 0 to 1. */
export async function withProgress<Result>(
  label: string,
  task: (onProgress: (share: number) => void) => Promise<Result>,
): Promise<Result> {
  const bar = new cliProgress.SingleBar(
    // With `linewrap` it changes no mode of the terminal, so an interrupt leaves nothing to undo.
    {
      format: `${label} {bar} {percentage}%  {duration_formatted}`,
      clearOnComplete: true,
      linewrap: true,
      barsize: 30,
    },
    cliProgress.Presets.shades_classic,
  );
  bar.start(STEPS, 0);
  try {
    // The total may be an estimate, and a full bar would say that it is over.
    return await task((share) => bar.update(Math.min(Math.floor(share * STEPS), STEPS - 1)));
  } finally {
    bar.stop();
  }
}
