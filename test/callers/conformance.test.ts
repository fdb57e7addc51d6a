// The official MCP conformance suite, against a Countersign whose ordinary config has the tools that the suite calls.
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { beforeAll, expect, test } from '@jest/globals';
import { MINUTE } from '../../src/core/value/duration.ts';
import { DEPLOYS_TOKEN, openWithCallers } from '../support/callers.ts';
import { afterTest, type Company } from '../support/company.ts';
import { describeWithNode24, INSTALL_MS, installNodePackages, OUTSIDE, run } from '../support/outside.ts';

const SUITE = join(OUTSIDE, 'node_modules/@modelcontextprotocol/conformance/dist/index.js');

const IN_BOTH_VERSIONS = [
  'tools-list',
  'tools-call-simple-text',
  'tools-call-error',
  'dns-rebinding-protection',
];

/**
 * The suite's other scenarios are for what Countersign does not offer: resources, prompts, skills, completion, logging,
 * sessions, resumable streams, progress and task notifications, media in results, hand-written schemas, arguments in
 * headers, requests to the client, and tools that work only as a task.
 */
const GROUPS = [
  {
    name: '2025-11-25',
    options: ['--spec-version', '2025-11-25'],
    scenarios: ['server-initialize', 'ping', ...IN_BOTH_VERSIONS],
    unmet: [],
  },
  {
    name: '2026-07-28',
    options: ['--spec-version', '2026-07-28'],
    scenarios: [
      'server-stateless',
      'server-sse-multiple-streams',
      'caching',
      'http-header-validation',
      'input-required-result-unsupported-methods',
      ...IN_BOTH_VERSIONS,
    ],
    unmet: [
      // No tool needs a capability of the client.
      'sep-2575-server-rejects-undeclared-capability',
      'sep-2575-missing-capability-http-400',
      // There are no prompts or resources to list.
      'sep-2549-prompts-list-caching-hints',
      'sep-2549-resources-list-caching-hints',
      'sep-2549-resources-templates-list-caching-hints',
    ],
  },
  {
    name: 'the tasks extension',
    options: [],
    scenarios: [
      'tasks-lifecycle',
      'tasks-capability-negotiation',
      'tasks-wire-fields',
      'tasks-request-state-removal',
      'tasks-request-headers',
      'tasks-dispatch-and-envelope',
    ],
    unmet: [
      // It needs a task that ends in a protocol error. An operation always ends in a result.
      'sep-2663-tasks-get-status-failed',
      // It needs the bare text "Hello, sep-2243!". A read always answers in JSON.
      'tasks-headers-tolerate-mcp-method-on-tools-call',
    ],
  },
];

function withToolsOfSuite(config: any) {
  const read = (input = {}, id = 'res_184') => ({
    ...config.tools.get_resource,
    input,
    read: `GET /resources/${id}`,
  });
  const write = (title: string, input = {}) => ({
    ...config.tools.send_reminder,
    title,
    input,
    resource: `reminders/${title}`,
    write: {
      request: 'POST /reminders',
      body: { to: 'kim@corp.example', invoice: 'INV-7' },
      condition: 'none',
    },
    verify: { read: 'GET /reminders/{{ result.id }}', that: 'after.invoice == "INV-7"' },
  });
  const reads = {
    test_simple_text: read(),
    test_error_handling: read({}, 'missing'),
    test_streaming_elicitation: read(),
    test_logging_tool: read(),
    greet: read({ name: { type: 'string' } }),
    // No task of ours asks for input. As this is a read, the suite leaves out its step with `tasks/update`.
    confirm_delete: read({ filename: { type: 'string' } }),
  };
  const writes = {
    slow_compute: write('{{ input.label }} takes {{ input.seconds }} s', {
      seconds: { type: 'integer' },
      label: { type: 'string' },
    }),
    failing_job: write('Failing job'),
  };
  Object.assign(config.tools, reads, writes);
  config.policy.push(
    { name: 'suite-asks', tools: Object.keys({ ...reads, ...writes }), allow: ['ci'] },
    { name: 'sre-signs-for-suite', tools: Object.keys(writes), approval: { from: ['sre'] } },
  );
}

/** Lena rejects the job that should fail and approves the short ones. The suite cancels those of 60 s itself. */
function decideCards(company: Company) {
  const seen = new Set();
  const timer = setInterval(() => {
    for (const card of company.slack.messages) {
      if (seen.has(card) || !card.buttons.some(({ label }) => label === 'Approve')) continue;
      seen.add(card);
      if (card.text.includes('takes 60 s')) continue;
      // The suite may end, and the server with it, while a press is on its way.
      company.presses('lena', card.text.includes('Failing job') ? 'Reject' : 'Approve', card).catch(() => {});
    }
  }, 50);
  afterTest(() => clearInterval(timer));
}

/** The suite cannot send a token, so this adds one. It changes nothing else, and streams pass as they come. */
async function startTokenRelay(serverUrl: string) {
  const relay = createServer((incoming, response) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${DEPLOYS_TOKEN}` };
    const forwarded = request(
      `${serverUrl}/mcp`,
      { method: incoming.method, headers, agent: false },
      (reply) => pipeline(reply, response.writeHead(reply.statusCode!, reply.headers), () => {}),
    );
    incoming.pipe(forwarded).on('error', () => response.destroy());
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  afterTest(() => relay.close().closeAllConnections());
  return `http://127.0.0.1:${(relay.address() as any).port}/mcp`;
}

describeWithNode24('the MCP conformance suite', (node) => {
  beforeAll(installNodePackages, INSTALL_MS);

  async function checksOf(scenario: string, options: string[], url: string, folder: string): Promise<any[]> {
    const args = ['server', '--url', url, '--scenario', scenario, '--output-dir', folder, ...options];
    // It exits with 1 for any failed check, so the file of results is what counts.
    await run(node, [SUITE, ...args], { env: {} }).catch(() => {});
    return JSON.parse(readFileSync(join(folder, readdirSync(folder)[0]!, 'checks.json'), 'utf8'));
  }

  test.each(GROUPS)(
    'passes for $name, but for the checks of what is not offered',
    async ({ options, scenarios, unmet }) => {
      const company = await openWithCallers({ config: withToolsOfSuite });
      const url = await startTokenRelay(company.url());
      decideCards(company);

      const faults: Record<string, string> = {};
      for (const scenario of scenarios) {
        const checks = await checksOf(scenario, options, url, join(company.folder, scenario));
        if (!checks.some(({ status }) => status === 'SUCCESS')) faults[scenario] = 'No check passed.';
        for (const { id, status, errorMessage } of checks)
          if (status === 'FAILURE' || status === 'WARNING') faults[id] = errorMessage ?? status;
      }
      expect(faults).toEqual(Object.fromEntries(unmet.map((id) => [id, expect.any(String)])));
    },
    5 * MINUTE,
  );
});
