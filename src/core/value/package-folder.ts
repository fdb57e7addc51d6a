import { createRequire } from 'node:module';
import { dirname } from 'node:path';

/** Where the files lie that ship beside the code, such as the migrations and the connectors. */
export const PACKAGE_FOLDER = dirname(createRequire(import.meta.url).resolve('countersign/package.json'));
