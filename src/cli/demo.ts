import { type DemoOptions, startDemo } from '../demo/start.ts';

/** Runs the sample company until SIGINT or SIGTERM. */
export async function demo(options: DemoOptions): Promise<void> {
  // The listeners stay throughout: a signal may come during start-up, and under npm one Ctrl+C arrives twice.
  const interrupted = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  const running = await startDemo(options, process.env);
  const language = running.model
    ? `Plain language is understood through ${running.model}.`
    : 'It takes typed commands. Set OPENAI_API_KEY for plain language.';
  console.log(`The Countersign demo is running. Open ${running.url}

${language}
Its data is kept in ${running.folder}. Press Ctrl+C to stop.`);
  await interrupted;
  await running.stop();
}
