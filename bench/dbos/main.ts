import type { AddressInfo } from 'node:net';
import { DBOS } from '@dbos-inc/dbos-sdk';
import { App, type BlockButtonAction } from '@slack/bolt';
import { clientOptions } from '../../src/frontends/slack/client.ts';
import { askRoute } from './api.ts';
import { setting } from './clients.ts';
import { operation } from './workflow.ts';

const app = new App({
  token: setting('SLACK_BOT_TOKEN'),
  signingSecret: setting('SLACK_SIGNING_SECRET'),
  clientOptions: clientOptions(setting('SLACK_API_URL')),
  // Like Countersign, it acknowledges only what it has committed.
  processBeforeResponse: true,
  customRoutes: [askRoute],
});

app.event('app_mention', async ({ event: { user = '', channel, ts, text }, body }) => {
  await DBOS.startWorkflow(operation, { workflowID: body.event_id })({ user, channel, thread: ts, text });
});

app.action<BlockButtonAction>('approve', async ({ action, body, ack }) => {
  await DBOS.send(action.value!, body.user.id, 'approval');
  await ack();
});

DBOS.setConfig({ name: 'peer', systemDatabaseUrl: setting('DATABASE_URL'), logLevel: 'warn' });
await DBOS.launch();
const server = await app.start({ port: 0, host: '127.0.0.1' });
const { port } = server.address() as AddressInfo;
console.error(JSON.stringify({ url: `http://127.0.0.1:${port}`, msg: 'ready' }));
