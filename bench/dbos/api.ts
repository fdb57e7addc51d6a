import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { DBOS } from '@dbos-inc/dbos-sdk';
import { z } from 'zod';
import { setting } from './clients.ts';
import { callersOperation, Change } from './workflow.ts';

const Body = z.object({ tool: z.literal('set_resource_status'), input: Change });

const digest = (text = '') => createHash('sha256').update(text).digest();

/** The caller's key is the workflow's id, and the answer waits for its result. DBOS hands that over in memory. */
async function answer(request: IncomingMessage): Promise<[status: number, body: object]> {
  if (!timingSafeEqual(digest(request.headers.authorization), digest(`Bearer ${setting('CALLER_TOKEN')}`)))
    return [401, {}];
  const { input } = Body.parse(await json(request));
  const workflowID = z.string().parse(request.headers['idempotency-key']);
  const handle = await DBOS.startWorkflow(callersOperation, { workflowID })(setting('CALLER_CHANNEL'), input);
  return [202, { id: workflowID, outcome: (await handle.getResult()).toLowerCase(), input }];
}

/** The same route as Countersign's, on the server that takes Slack's requests. */
export const askRoute = {
  path: '/api/v1/operations',
  method: 'POST',
  handler(request: IncomingMessage, response: ServerResponse) {
    void answer(request)
      .catch((error: Error) => [500, { detail: error.message }] as const)
      .then(([status, body]) =>
        response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body)),
      );
  },
};
