import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { parse, stringify } from 'yaml';
import { kubernetes } from '../../../adapters/kubernetes/index.ts';
import { differences } from '../../../adapters/kubernetes/pod-template.ts';
import { openTarget } from '../ready.ts';
import { kubeconfigOf } from './cluster.ts';

const folder = mkdtempSync(join(tmpdir(), 'countersign-kubeconfig-'));
afterAll(() => rmSync(folder, { recursive: true }));

const [SERVER, USER] = [{ server: 'https://127.0.0.1:1' }, { token: 's3cr3t-token' }];
const SOUND = kubeconfigOf(SERVER, USER);
const TWO = parse(SOUND);
TWO.contexts.push({ ...TWO.contexts[0], name: 'production' });

function open(kubeconfig: string, settings = {}) {
  writeFileSync(join(folder, 'config'), kubeconfig);
  return openTarget(kubernetes, { kubeconfig: 'config', namespaces: ['shop'], ...settings }, folder);
}

test.each([
  ['List the namespaces', SOUND, { namespaces: undefined }],
  ['no wildcard', SOUND, { namespaces: ['*'] }],
  ['Give either', SOUND, { kubeconfig: undefined }],
  ['Give either', SOUND, { inCluster: { folder } }],
  ['cannot be read (ENOENT)', SOUND, { kubeconfig: 'absent' }],
  ['Set `context` to one of: test, production', stringify(TWO), {}],
  ['Did you mean `production`', stringify(TWO), { context: 'prodution' }],
  ['is not valid YAML', 'users:\n  - token: "s3cr3t\n', {}],
  ['has no context', 'hello: s3cr3t', {}],
  ['always verified', kubeconfigOf({ ...SERVER, 'insecure-skip-tls-verify': true }, USER), {}],
  ['must start with https://', kubeconfigOf({ server: 'http://127.0.0.1:1' }, USER), {}],
  ['Impersonation', kubeconfigOf(SERVER, { ...USER, as: 'someone' }), {}],
  ['auth-provider', kubeconfigOf(SERVER, { 'auth-provider': { config: USER } }), {}],
  ['has no credentials', kubeconfigOf(SERVER, { username: 'bot', password: 's3cr3t' }), {}],
  [
    'PEM form',
    kubeconfigOf(SERVER, { 'client-certificate-data': btoa('s3cr3t'), 'client-key-data': btoa('s3cr3t') }),
    {},
  ],
])('a mistake is named, and no credential with it: %s', (message, kubeconfig, settings) => {
  expect(() => open(kubeconfig, settings)).toThrow(message);
  expect(() => open(kubeconfig, settings)).not.toThrow('s3cr3t');
});

test('outside a pod, `inCluster` says so', () => {
  delete process.env.KUBERNETES_SERVICE_HOST;
  expect(() => open(SOUND, { kubeconfig: undefined, inCluster: { folder } })).toThrow('not running in a pod');
});

test('among several namespaces, one must be named', () => {
  const status = open(stringify(TWO), { context: 'production', namespaces: ['shop', 'billing'] })({
    use: 'status',
  });
  expect(status.validate({ deployment: 'web' })).toHaveProperty('problems');
});

test('the differences between templates show values, except where credentials are kept', () => {
  const container = { name: 'app', args: ['--key=s3cr3t'], securityContext: { privileged: true } };
  expect(
    differences(
      { containers: [{ name: 'app' }], order: [{ name: 'a' }, { name: 'b' }] },
      { containers: [container], order: [{ name: 'b' }, { name: 'a' }] },
    ),
  ).toEqual([
    'containers › app › args › 1: added (value not shown)',
    'containers › app › securityContext › privileged: (none) → true',
    'order: in another order',
  ]);
});
