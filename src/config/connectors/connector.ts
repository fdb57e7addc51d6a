// Finds and reads a connector: a folder whose `connector.yml` holds settings, the target that they make, and its tools.
import { existsSync, readdirSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { z } from 'zod';
import { ConfigPath } from '../../core/value/config-path.ts';
import { anyJson, block, needed } from '../../core/value/declared.ts';
import { suggestion } from '../../core/value/nearest.ts';
import { PACKAGE_FOLDER } from '../../core/value/package-folder.ts';
import { ConfigDocument } from '../document.ts';
import { text } from '../fields.ts';
import { MistakeList } from '../mistake-list.ts';
import { settingEntry, settingName } from './settings.ts';

const FILE = 'connector.yml';
const SHIPPED = join(PACKAGE_FOLDER, 'connectors');

const doctorRead = z.strictObject({
  read: needed('Give a `read` that succeeds only with good credentials.'),
  that: text.optional(),
  otherwise: text,
});

const definition = z.strictObject({
  title: text,
  description: text,
  credentials: text.optional(),
  settings: z.record(settingName, settingEntry).default({}),
  target: block.refine(
    ({ adapter }) => typeof adapter === 'string' && /^\w+$/.test(adapter),
    'A connector has no code of its own. Name a built-in `adapter`, such as http.',
  ),
  doctor: z.array(doctorRead).default([]),
  tools: z.record(z.string(), block),
  /** A place for YAML anchors. */
  shared: anyJson.optional(),
});

export type Connector = z.output<typeof definition> & { readonly document: ConfigDocument };

export function shippedConnectors(): string[] {
  return readdirSync(SHIPPED)
    .filter((name) => existsSync(join(SHIPPED, name, FILE)))
    .toSorted();
}

/** Whether this names a folder of the company's own, and not a connector that comes with Countersign. */
export function isOwnConnector(reference: string): boolean {
  return /^\.\.?[/\\]/.test(reference) || isAbsolute(reference);
}

/** Where a connector's file would be. A path starts from `folder`. */
export function connectorFile(reference: string, folder: string): string {
  if (!isOwnConnector(reference)) return join(SHIPPED, reference, FILE);
  return isAbsolute(reference) ? join(reference, FILE) : join(folder, reference, FILE);
}

/** Why there is no such connector, if there is none. */
export function whyNoConnector(reference: string, folder: string): string | undefined {
  if (isOwnConnector(reference)) {
    const file = connectorFile(reference, folder);
    return existsSync(file) ? undefined : `There is no ${file}. Name the folder that holds ${FILE}.`;
  }
  const names = shippedConnectors();
  if (names.includes(reference)) return undefined;
  const fix = suggestion(reference, names, 'For your own, give its folder, as in ./connectors/crm.');
  return `There is no connector \`${reference}\`. ${fix}`;
}

/** Throws a ConfigError that points into the file. */
export async function readConnector(file: string): Promise<Connector> {
  const document = await ConfigDocument.read(file, undefined);
  const mistakeList = new MistakeList();
  const parsed = mistakeList.attempt(() => new ConfigPath().parse(definition, document.value));
  document.assertSound(mistakeList.mistakes, []);
  return { ...(parsed as z.output<typeof definition>), document };
}
