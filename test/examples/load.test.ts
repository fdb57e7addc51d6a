import { generateKeyPairSync } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from '@jest/globals';
import { closeTargets, loadConfig } from '../../src/config/load.ts';
import { BUILT_IN } from '../../src/runtime/built-in.ts';

const EXAMPLES = fileURLToPath(new URL('../../examples', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'countersign-examples-'));
afterAll(() => rmSync(folder, { recursive: true }));

const kubeconfig = join(folder, 'kubeconfig');
writeFileSync(
  kubeconfig,
  `current-context: it
contexts: [{ name: it, context: { cluster: it, user: it } }]
clusters: [{ name: it, cluster: { server: 'https://127.0.0.1' } }]
users: [{ name: it, user: { token: made-up-token } }]`,
);

const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const pem = String(privateKey.export({ format: 'pem', type: 'pkcs8' }));

/** Loading connects to nothing, so a value need only have the right form. */
function valueFor(name: string) {
  if (name === 'KUBECONFIG') return kubeconfig;
  if (name.endsWith('DATABASE_URL')) return 'postgres://bot:made-up-password@127.0.0.1/shop';
  if (name.endsWith('_URL')) return 'https://127.0.0.1';
  if (name.endsWith('_PRIVATE_KEY')) return pem;
  if (name === 'GOOGLE_KEY') return JSON.stringify({ private_key: pem, client_email: 'bot@acme.example' });
  if (name === 'GOOGLE_ADMIN') return 'admin@acme.example';
  if (name.startsWith('STRIPE_')) return 'sk_test_madeup';
  return /FOLDER|FILE|PATH/.test(name) ? folder : `made-up-${name}`;
}

// A recipe is part of a config, and test/recipes runs each.
const configs = readdirSync(EXAMPLES, { recursive: true, encoding: 'utf8' }).filter(
  (name) => name.endsWith('.yml') && !name.startsWith('recipes'),
);

test.each(configs)('examples/%s loads, and somebody may ask for each of its tools', async (name) => {
  const file = join(EXAMPLES, name);
  const variables = readFileSync(file, 'utf8').match(/(?<=\$\{)\w+(?=\})/g) ?? [];
  const env = Object.fromEntries(variables.map((variable) => [variable, valueFor(variable)]));
  const config = await loadConfig(file, { env, ...BUILT_IN });
  await closeTargets(config);

  const people = [...config.people.values()];
  const unusable = [...config.tools.values()].filter((tool) =>
    people.every((person) => config.policy.refusalBeforeRead(tool, person)),
  );
  expect(config.tools.size).toBeGreaterThan(0);
  expect(unusable.map((tool) => tool.name)).toEqual([]);
});
