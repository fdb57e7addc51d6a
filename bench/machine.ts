import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, release, totalmem, type } from 'node:os';

function versionOf(folder: string): string {
  return JSON.parse(readFileSync(`${folder}/package.json`, 'utf8')).version;
}

/** Each server adds its own as it starts. */
export const versions: Record<string, string> = {
  Countersign: versionOf('.'),
  DBOS: versionOf('bench/dbos/node_modules/@dbos-inc/dbos-sdk'),
  BullMQ: versionOf('node_modules/bullmq'),
  Node: process.versions.node,
};

export const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()} ${release()}`;
