import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { stringify } from 'yaml';
import { ConfigFiles } from '../config/config-files.ts';
import {
  connectorFile,
  readConnector,
  shippedConnectors,
  whyNoConnector,
} from '../config/connectors/connector.ts';
import { ConfigDocument } from '../config/document.ts';
import { includedFiles, includePatterns } from '../config/includes.ts';
import { MistakeList } from '../config/mistake-list.ts';
import { readSource } from '../config/source.ts';
import { isJsonObject, type Json, type JsonObject } from '../core/value/json.ts';
import { suggestion } from '../core/value/nearest.ts';
import { EVERYONE } from '../core/value/person.ts';
import { UserError } from '../core/value/user-error.ts';
import { addInclude } from './add-include.ts';
import { createFile, variablesIn } from './init.ts';

/** The groups that every starter names. Each is also the option that replaces it. */
interface Groups {
  readonly staff: string;
  readonly approvers: string;
}

export async function listConnectors(): Promise<void> {
  const names = shippedConnectors();
  const width = Math.max(...names.map(({ length }) => length));
  for (const name of names)
    console.log(`${name.padEnd(width)}  ${(await readConnector(connectorFile(name, '.'))).description}`);
  console.log('\nTo use one, run "countersign add NAME".');
}

function sectionOf(root: Json, key: string): JsonObject {
  const section = isJsonObject(root) && root[key];
  return isJsonObject(section) ? section : {};
}

function textsOf(list: Json | undefined): string[] {
  return Array.isArray(list) ? list.filter((item) => typeof item === 'string') : [];
}

/** Where the config has no group of the usual name, those who settle unknown outcomes stand in for it. */
function chooseGroups(root: JsonObject, file: string, given: Partial<Groups>): Groups {
  const [resolvers] = textsOf(sectionOf(root, 'reconciliation').resolvers);
  if (resolvers === undefined)
    throw new UserError(
      `Nobody would be told when the outcome of a change is unknown. First add \`reconciliation: { channel: CHANNEL, resolvers: [GROUP] }\` to ${file}.`,
    );
  const known = new Set([
    EVERYONE,
    ...Object.keys(sectionOf(root, 'groups')),
    ...Object.values(sectionOf(root, 'people')).flatMap((one) =>
      isJsonObject(one) ? textsOf(one.groups) : [],
    ),
  ]);
  const choose = (usual: keyof Groups): string => {
    const group = given[usual] ?? (known.has(usual) ? usual : resolvers);
    if (known.has(group)) return group;
    throw new UserError(
      `There is no group \`${group}\`. ${suggestion(group, known, `Name another with --${usual}.`)}`,
    );
  };
  return { staff: choose('staff'), approvers: choose('approvers') };
}

/** The names that a file gives out, each with what it names. Tools and plans share their names. */
function namesIn(root: Json): string[] {
  const rules = isJsonObject(root) && Array.isArray(root.policy) ? root.policy : [];
  return [
    ...Object.keys(sectionOf(root, 'targets')).map((name) => `target \`${name}\``),
    ...['tools', 'plans']
      .flatMap((key) => Object.keys(sectionOf(root, key)))
      .map((name) => `tool or plan \`${name}\``),
    ...rules.flatMap((rule) =>
      isJsonObject(rule) && typeof rule.name === 'string' ? `rule \`${rule.name}\`` : [],
    ),
  ];
}

function indented(text: string): string {
  return text.trim().replaceAll(/\n(?=.)/g, '\n   ');
}

/** Copies a connector's starter beside the config, includes it there, and says what is left to do. */
export async function addConnector(file: string, reference: string, given: Partial<Groups>): Promise<void> {
  const folder = dirname(file);
  const cause = whyNoConnector(reference, folder);
  if (cause) throw new UserError(cause);
  const connector = await readConnector(connectorFile(reference, folder));
  const beside = (name: string): string => join(dirname(connector.document.file), name);
  if (!existsSync(beside('starter.yml')))
    throw new UserError(
      `There is no ${beside('starter.yml')} to copy. Write the target and its tools by hand.`,
    );

  // Not loaded in full, since its variables need not be set yet.
  const files = await ConfigFiles.open(file, process.env);
  await files.readIncluded();
  const groups = chooseGroups(files.root, file, given);
  const text = (await readSource(beside('starter.yml'))).replaceAll(
    /(?<=\b(?:allow|from|otherwise): \[)(?:staff|approvers)(?=\])/g,
    (usual) => stringify(groups[usual as keyof Groups]).trim(),
  );
  const { value: starter } = await ConfigDocument.read(beside('starter.yml'), undefined, text);
  const declared = new Set(namesIn(files.root));
  const taken = namesIn(starter).find((name) => declared.has(name));
  if (taken)
    throw new UserError(
      `The config has a ${taken} already, so nothing was written. For a second one, copy ${beside('starter.yml')} and rename its entries.`,
    );

  const name = `${basename(resolve(reference))}.yml`;
  const path = join(folder, name);
  if (!(await createFile(path, text)))
    throw new UserError(`${path} is there already, so nothing was written. Move it away for a new one.`);
  const mistakeList = new MistakeList();
  const isIncluded =
    (await includedFiles(file, includePatterns(files.root, mistakeList), mistakeList)).includes(path) ||
    (await addInclude(file, name));

  const [write] =
    Object.entries(sectionOf(starter, 'tools')).find(
      ([, tool]) => isJsonObject(tool) && connector.tools[tool.use as string]?.write,
    ) ?? [];
  const variables = variablesIn(text);
  const steps = [
    !isIncluded && `Add ${name} to \`include\` in ${file}, which could not be edited safely.`,
    connector.credentials,
    variables.length > 0 && `Set ${variables.join(', ')}. The config does not load without them.`,
    'Run "countersign doctor", which tries the credentials, and then start or restart the bot.',
    write && `In chat, write: @Countersign form ${write}`,
  ].filter((step) => typeof step === 'string');
  console.log(`Wrote ${path}${isIncluded ? `, which ${file} includes` : ''}.`);
  console.log(`Its rules name the group ${groups.staff} to ask, and ${groups.approvers} to approve.\n`);
  for (const [at, step] of steps.entries()) console.log(`${at + 1}. ${indented(step)}`);
  if (existsSync(beside('README.md'))) console.log(`\nMore about ${connector.title}: ${beside('README.md')}`);
}
