import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { parse, parseAllDocuments } from 'yaml';
import type { Cluster } from '../adapters/kubernetes/cluster.ts';

const STRICT = '?dryRun=All&fieldValidation=Strict';
const read = (name: string) => readFileSync(`deploy/kubernetes/${name}`, 'utf8');
const objects = (parse(read('kustomization.yaml')).resources as string[]).flatMap((name) =>
  parseAllDocuments(read(name)).map((document) => document.toJS()),
);
const deployments = objects.filter(({ kind }) => kind === 'Deployment');

/** The shipped manifests, on the cluster that the adapter's tests start. */
export function manifests(cluster: () => Cluster) {
  const dryRun = (object: any, namespace = 'shop') => {
    const group = object.apiVersion === 'v1' ? '/api/v1' : `/apis/${object.apiVersion}`;
    return cluster().api(
      'POST',
      `${group}/namespaces/${namespace}/${object.kind.toLowerCase()}s${STRICT}`,
      object,
    );
  };

  test('pass a strict dry run, which a misspelt field does not', async () => {
    for (const object of objects) expect(await dryRun(object)).toMatchObject({ kind: object.kind });
    const misspelt = { ...deployments[0], spec: { ...deployments[0].spec, replica: 2 } };
    await expect(dryRun(misspelt)).rejects.toThrow('unknown field');
  });

  test('make pods that the restricted security standard admits', async () => {
    const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
    await cluster().api('POST', '/api/v1/namespaces', { metadata: { name: 'strict', labels } });
    const pod = (spec: object) =>
      dryRun({ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'pod' }, spec }, 'strict');

    expect(deployments).toHaveLength(2);
    for (const { spec } of deployments) await pod(spec.template.spec);
    await expect(pod({ ...deployments[0].spec.template.spec, securityContext: {} })).rejects.toThrow(
      'PodSecurity',
    );
  });
}
