// Adds one entry to a config's `include`, and leaves every other byte of the file as it is.
import {
  access,
  chmod,
  chown,
  constants,
  readFile,
  realpath,
  rename,
  rm,
  stat,
  writeFile,
} from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { isMap, isScalar, isSeq, parseDocument, type ParsedNode } from 'yaml';

/** The loader takes a lone carriage return for a line end, and the YAML library does not. No offset changes. */
function asLoaded(source: string): string {
  return source.replaceAll(/\r(?!\n)/g, '\n');
}

/** Where the new text goes, and what it is. */
function insertion(written: string, entry: string): [offset: number, text: string] | undefined {
  const source = asLoaded(written);
  const { contents } = parseDocument(source);
  if (!isMap(contents)) return undefined;
  const newline = /\r\n?/.exec(written)?.[0] ?? '\n';
  const lineEnd = ({ range }: ParsedNode): number => range[1] + source.slice(range[1]).search(/\r?\n|$/);
  const pairOf = (name: string): (typeof contents.items)[number] | undefined =>
    contents.items.find(({ key }) => isScalar(key) && key.value === name);
  const include = pairOf('include');
  if (!include) {
    const tenant = pairOf('tenant')?.value;
    return tenant ? [lineEnd(tenant), `${newline}${newline}include: [${entry}]`] : undefined;
  }
  const list = include.value;
  if (!isSeq(list)) return [lineEnd(include.key), `${newline}  - ${entry}`];
  const last = list.items.at(-1) as ParsedNode | undefined;
  if (!last) return [list.range[0] + 1, entry];
  if (list.flow) return [last.range[1], `, ${entry}`];
  const indent = list.range[0] - source.lastIndexOf('\n', list.range[0]) - 1;
  return [lineEnd(last), `${newline}${' '.repeat(indent)}- ${entry}`];
}

/** The text with the entry. Nothing, unless it then means what it meant before, with that one entry more. */
export function withInclude(source: string, entry: string): string | undefined {
  const [offset, text] = insertion(source, entry) ?? [];
  if (text === undefined) return undefined;
  const changed = source.slice(0, offset) + text + source.slice(offset);
  const [before, after] = [parseDocument(asLoaded(source)), parseDocument(asLoaded(changed))];
  if (after.errors.length > 0) return undefined;
  const settings = before.toJS({ maxAliasCount: -1 }) as { include?: string[] | null };
  const wanted = { ...settings, include: [...(settings.include ?? []), entry] };
  return isDeepStrictEqual(after.toJS({ maxAliasCount: -1 }), wanted) ? changed : undefined;
}

/** Returns false, with the file unchanged, if it may not be written or is laid out in a way that is not understood. */
export async function addInclude(file: string, entry: string): Promise<boolean> {
  const path = await realpath(file);
  const changed = withInclude(await readFile(path, 'utf8'), entry);
  if (!changed) return false;
  // Renamed into place, so that neither a running bot nor a crash meets half a file.
  const draft = `${path}.${process.pid}.new`;
  try {
    await access(path, constants.W_OK);
    const { mode, uid, gid } = await stat(path);
    await writeFile(draft, changed, { mode, flag: 'wx' });
    await chown(draft, uid, gid);
    await chmod(draft, mode);
    await rename(draft, path);
    return true;
  } catch {
    await rm(draft, { force: true });
    return false;
  }
}
