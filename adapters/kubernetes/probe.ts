import { z } from 'zod';
import type { Fault } from '../../src/tools/adapter.ts';
import type { Cluster } from './cluster.ts';
import { pathOf } from './names.ts';

const NOT_FOUND = 404;

/** Rights are checked before existence, so "not found" shows that the bot may read a namespace's Deployments. */
export async function probe(cluster: Cluster): Promise<'admitted' | Fault> {
  for (const namespace of cluster.namespaces) {
    const path = pathOf(cluster.namespaces, 'deployments', namespace, 'countersign-probe');
    const read = await cluster.get(path, z.unknown(), cluster.wire.budget());
    if ('fault' in read && read.status !== NOT_FOUND) return read.fault;
  }
  return 'admitted';
}
