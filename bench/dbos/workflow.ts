import { DBOS } from '@dbos-inc/dbos-sdk';
import { type KnownBlock, WebClient } from '@slack/web-api';
import { z } from 'zod';
import { clientOptions } from '../../src/frontends/slack/client.ts';
import { callInventory, model, type Resource, setting } from './clients.ts';

const APPROVAL_SECONDS = 4 * 60 * 60;
import type { JsonObject } from '../../src/core/value/json.ts';

export const Change = z.object({
  id: z.string(),
  status: z.enum(['active', 'inactive']),
  reason: z.string(),
});
const TOOL = {
  name: 'set_resource_status',
  description: 'Activate or deactivate an inventory resource.',
  strict: true,
  parameters: z.toJSONSchema(Change, { target: 'openapi-3.0' }) as JsonObject,
};

interface Request {
  readonly user: string;
  readonly channel: string;
  readonly thread: string;
  readonly text: string;
}

interface Proposal extends z.infer<typeof Change> {
  readonly before: Resource;
}

const slack = new WebClient(setting('SLACK_BOT_TOKEN'), clientOptions(setting('SLACK_API_URL')));

function card({ before, status, reason }: Proposal, footer: KnownBlock) {
  const text = `Set ${before.name} from ${before.status} to ${status}: ${reason}`;
  return { text, blocks: [section(text), footer] };
}

function section(text: string): KnownBlock {
  return { type: 'section', text: { type: 'plain_text', text } };
}

async function propose({ text }: Request): Promise<Proposal> {
  const reply = await model([{ kind: 'user', text }], [TOOL]);
  const call = reply.kind === 'reply' ? reply.calls[0] : undefined;
  if (!call) throw new Error(`The model proposed nothing: ${JSON.stringify(reply)}`);
  const change = Change.parse(JSON.parse(call.arguments));
  return { ...change, before: await callInventory(change.id) };
}

async function ask(
  { channel, thread }: { channel: string; thread?: string },
  proposal: Proposal,
): Promise<string> {
  const text = { type: 'plain_text' as const, text: 'Approve' };
  const button = { type: 'button', action_id: 'approve', value: DBOS.workflowID, text };
  const buttons = { type: 'actions', elements: [button] } as KnownBlock;
  return (await slack.chat.postMessage({ channel, thread_ts: thread, ...card(proposal, buttons) })).ts!;
}

async function apply({ id, status, reason, before }: Proposal): Promise<string> {
  const current = await callInventory(id);
  if (current.status !== before.status || current.owner !== before.owner) return 'Outdated';
  const headers = { 'if-match': current.etag, 'idempotency-key': DBOS.workflowID };
  await callInventory(id, { headers, body: { status, reason } });
  return (await callInventory(id)).status === status ? 'Completed' : 'Not seen';
}

async function report({ channel, thread, user }: Request, proposal: Proposal, ts: string, outcome: string) {
  await Promise.all([
    slack.chat.update({ channel, ts, ...card(proposal, section(outcome)) }),
    slack.chat.postMessage({ channel, thread_ts: thread, text: `<@${user}> ${outcome}` }),
  ]);
}

/** Every outside call is in a step, and the wait for a person is a durable `recv`. */
export const operation = DBOS.registerWorkflow(
  async (request: Request) => {
    const proposal = await DBOS.runStep(() => propose(request), { name: 'propose' });
    const ts = await DBOS.runStep(() => ask(request, proposal), { name: 'ask' });
    const approver = await DBOS.recv<string>('approval', { timeoutSeconds: APPROVAL_SECONDS });
    const approved = approver !== null && approver !== request.user;
    const outcome = approved ? await DBOS.runStep(() => apply(proposal), { name: 'apply' }) : 'Not approved';
    await DBOS.runStep(() => report(request, proposal, ts, outcome), { name: 'report' });
  },
  { name: 'operation' },
);

/** A caller names the change itself and is told the outcome in its answer, so there is no model and no reply. */
export const callersOperation = DBOS.registerWorkflow(
  async (channel: string, change: z.infer<typeof Change>) => {
    const proposal = {
      ...change,
      before: await DBOS.runStep(() => callInventory(change.id), { name: 'read' }),
    };
    const ts = await DBOS.runStep(() => ask({ channel }, proposal), { name: 'ask' });
    const approver = await DBOS.recv<string>('approval', { timeoutSeconds: APPROVAL_SECONDS });
    const outcome = approver ? await DBOS.runStep(() => apply(proposal), { name: 'apply' }) : 'Not approved';
    const redraw = async () => {
      await slack.chat.update({ channel, ts, ...card(proposal, section(outcome)) });
    };
    await DBOS.runStep(redraw, { name: 'report' });
    return outcome;
  },
  { name: 'callersOperation' },
);
