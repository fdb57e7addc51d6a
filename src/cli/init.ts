import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { configJsonSchema } from '../config/json-schema.ts';
import { UserError } from '../core/value/user-error.ts';
import { readManifest } from '../frontends/slack/manifest.ts';
import { BUILT_IN } from '../runtime/built-in.ts';

const EVENTS_PATH = '/slack/events';

export async function schemaText(): Promise<string> {
  return `${JSON.stringify(await configJsonSchema(BUILT_IN))}\n`;
}

/** The URL that Slack sends events to. The address may be given with or without the path that Slack is to call. */
function eventsUrl(address: string): string {
  const url = URL.parse(address.trim());
  if (url?.protocol !== 'https:' || url.username || url.password || url.search || url.hash) {
    throw new UserError(
      'Slack calls only a public https address. Write --url as https://countersign.example.com, or leave it out for Socket Mode.',
    );
  }
  const path = url.pathname.replace(/\/+$/, '');
  return url.origin + (path.endsWith(EVENTS_PATH) ? path : path + EVENTS_PATH);
}

async function manifestText(events: string | undefined): Promise<string> {
  const manifest = await readManifest();
  if (events) {
    manifest.setIn(['settings', 'socket_mode_enabled'], false);
    for (const part of ['interactivity', 'event_subscriptions'])
      manifest.setIn(['settings', part, 'request_url'], events);
    manifest.setIn(['settings', 'interactivity', 'message_menu_options_url'], events);
    manifest.setIn(['features', 'slash_commands', 0, 'url'], events);
  }
  return manifest.toString({ lineWidth: 0 });
}

async function configText(overHttp: boolean): Promise<string> {
  const text = await readFile(new URL('starter/countersign.yml', import.meta.url), 'utf8');
  return overHttp ? text.replace(/appToken: .*/, () => 'signingSecret: ${SLACK_SIGNING_SECRET}') : text;
}

/** The variables without a default that a config's text uses. */
export function variablesIn(config: string): string[] {
  return [...new Set(config.replaceAll(/#.*/g, '').match(/(?<=\$\{)\w+(?=\})/g))];
}

/** Creates a file. Returns false if something of that name exists already. */
export async function createFile(path: string, text: string): Promise<boolean> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text, { flag: 'wx' });
    return true;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST' && syscall === 'open') return false;
    throw new UserError(
      `Cannot write ${path} (${code}). Name a file in a folder that you may write to with --config.`,
    );
  }
}

/** Writes whichever of a starting config, its schema and the Slack app's manifest are not there yet. */
export async function init(file: string, { url }: { url?: string }): Promise<void> {
  const events = url === undefined ? undefined : eventsUrl(url);
  const manifest = join(dirname(file), 'slack-manifest.yml');
  const config = await configText(events !== undefined);
  const files = [
    [file, config],
    [join(dirname(file), 'countersign.schema.json'), await schemaText()],
    [manifest, await manifestText(events)],
  ] as const;
  const written = new Set<string>();
  for (const [path, text] of files) {
    if (await createFile(path, text)) written.add(path);
    console.log(
      written.has(path) ? `Wrote ${path}.` : `Kept ${path}, which is there already. Remove it for a new one.`,
    );
  }
  if (!written.has(file)) return;

  console.log(`
1. At https://api.slack.com/apps, create an app from ${manifest}, and install it.
2. Set ${variablesIn(config).join(', ')}.
3. Invite the bot to the channel, run "countersign doctor", and then "countersign start".
4. To connect your own systems, see "countersign connectors".`);
}
