import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { MINUTE } from '../../src/core/value/duration.ts';
import { serveLocalModel } from '../../src/devtools/demo/local-model/serve.ts';
import { DEPLOYS_TOKEN, openWithCallers } from '../support/callers.ts';
import { afterTest, openCompany } from '../support/company.ts';
import { startHttpRelay } from '../support/http-relay.ts';
import { describeWithNode24, INSTALL_MS, installNodePackages, OUTSIDE, run } from '../support/outside.ts';
import { until } from '../support/until.ts';

const PATIENCE_MS = 10 * MINUTE;

const { INSTALLED_MODEL, MODEL_URL = '', MODEL_KEY = 'none' } = process.env;
const stopping = new AbortController();
let server = { baseUrl: MODEL_URL, apiKey: MODEL_KEY };

beforeAll(async () => {
  if (INSTALLED_MODEL) server = await serveLocalModel(JSON.parse(INSTALLED_MODEL), stopping.signal);
}, PATIENCE_MS);
afterAll(() => stopping.abort());

test.each([
  ['chat', '/v1/chat/completions'],
  ['responses', '/v1/responses'],
])(
  'requests in plain language become verified writes, through a real model and the %s API',
  async (api, path) => {
    const relay = await startHttpRelay(server.baseUrl);
    afterTest(() => relay.stop());
    const company = await openCompany({
      config: (config) =>
        (config.model = { name: 'smollm2', baseUrl: relay.url, apiKey: server.apiKey, api, timeout: '10m' }),
    });
    const suppliers = [
      { name: 'Nordholz GmbH', taxId: 'DE123456789' },
      { name: 'Fjordlys AS', taxId: 'NO987654321' },
    ];

    let skippedMs = 0;
    for (const [written, { name, taxId }] of suppliers.entries()) {
      // The prompt holds the time. With the same time in every run, the model gives the same answer.
      const skipMs = Date.UTC(2030, 0, 7, 10 + written) - Date.now() - skippedMs;
      skippedMs += skipMs;
      await company.passTime(skipMs);
      const { thread } = await company.says(
        'mia',
        `Please add ${name} as a supplier. Their tax id is ${taxId}.`,
      );
      const card = await company.slack.waitForCard('Approve', { thread, timeoutMs: PATIENCE_MS });
      expect(company.erp.received).toHaveLength(written);
      await company.presses('lena', 'Approve', card);
      await company.reaches(card, 'COMPLETED');
    }

    expect(company.erp.received).toMatchObject(suppliers.map((body) => ({ method: 'POST', body })));
    expect(await company.states()).toEqual(['COMPLETED', 'COMPLETED']);
    // One call for each request, and the second found most of its prompt in the server's cache.
    expect(relay.writes).toMatchObject(suppliers.map(() => ({ url: path, status: 200 })));
    const { usage } = JSON.parse(relay.writes[1]!.answer);
    const { cached_tokens: cached } = usage.prompt_tokens_details ?? usage.input_tokens_details;
    expect(cached / (usage.prompt_tokens ?? usage.input_tokens)).toBeGreaterThanOrEqual(0.8);
  },
  2 * PATIENCE_MS,
);

describeWithNode24('an agent of the OpenAI Agents SDK', (node) => {
  beforeAll(installNodePackages, INSTALL_MS);

  test(
    'gets a supplier added through MCP, once it is approved',
    async () => {
      const company = await openWithCallers({
        config: ({ policy }) =>
          (policy.find(({ name }) => name === 'ci-asks').tools = ['get_resource', 'create_supplier']),
      });
      const env = {
        MCP_URL: `${company.url()}/mcp`,
        MCP_TOKEN: DEPLOYS_TOKEN,
        OPENAI_BASE_URL: server.baseUrl,
        OPENAI_API_KEY: server.apiKey,
        OPENAI_AGENTS_DISABLE_TRACING: '1',
      };
      const request = 'Please add Nordholz GmbH as a supplier. Their tax id is DE123456789.';
      const agent = run(node, [join(OUTSIDE, 'agent.js'), request], { env });
      afterTest(() => agent.child.kill());

      const isCard = ({ buttons }) => buttons.some(({ label }) => label === 'Approve');
      let ending: string | undefined;
      agent.then(
        ({ stdout }) => (ending = stdout),
        (error) => (ending = String(error)),
      );
      await until(
        'the agent has asked or ended',
        () => ending ?? company.slack.messages.some(isCard),
        PATIENCE_MS,
      );
      const card = await company.slack.waitForCard('Approve');
      expect(card.text).toContain('Deploy pipeline');
      expect(company.erp.received).toEqual([]);
      await company.presses('lena', 'Approve', card);
      await company.reaches(card, 'COMPLETED');

      const { stdout } = await agent;
      console.log(`The agent's calls and last words: ${stdout}`);
      expect(JSON.parse(stdout).calls).toContain('create_supplier');
      expect(company.erp.received).toMatchObject([
        { method: 'POST', body: { name: 'Nordholz GmbH', taxId: 'DE123456789' } },
      ]);
    },
    2 * PATIENCE_MS,
  );
});
