import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Document, parseDocument } from 'yaml';
import { PACKAGE_FOLDER } from '../../core/value/package-folder.ts';

/** The Slack app as this release needs it. */
export async function readManifest(): Promise<Document> {
  return parseDocument(await readFile(join(PACKAGE_FOLDER, 'manifest.yml'), 'utf8'));
}
