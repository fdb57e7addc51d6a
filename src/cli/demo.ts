import { type DemoOptions, startDemo } from '../devtools/demo/start.ts';
import { configuredLog } from './log.ts';
import { untilSignalled } from './signals.ts';

/** Runs the sample company until SIGINT or SIGTERM. */
export async function demo(options: DemoOptions): Promise<void> {
  const interrupted = untilSignalled();
  const running = await startDemo(options, process.env, configuredLog('warn'));
  const language = running.model
    ? `Plain language is understood through ${running.model}.`
    : 'It takes typed commands. For plain language, set OPENAI_API_KEY or run the small model that the page offers.';
  const connection = running.callerToken
    ? `
An agent can ask too, and its cards appear on that page. Any MCP client takes this address and header:
claude mcp add --transport http countersign ${running.url}/mcp --header "Authorization: Bearer ${running.callerToken}"
`
    : '';
  console.log(`The Countersign demo is running. Open ${running.url}

${language}
${connection}
Its data is kept in ${running.folder}. Press Ctrl+C to stop.`);
  await interrupted;
  await running.stop();
}
