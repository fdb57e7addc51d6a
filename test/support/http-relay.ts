import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

type Mishap = 'lose the reply' | 'lose the request' | (() => Promise<unknown>);

/**
 * Stands before a loopback HTTP server, notes the writes that reach it, and lets things go wrong on the way.
 * `writePath` tells the writes apart where reads are sent by POST too.
 */
export async function startHttpRelay(serverUrl: string, writePath = /./) {
  const upstream = new URL(serverUrl);
  const writes: {
    method?: string;
    url?: string;
    headers: any;
    body: string;
    answer: string;
    status?: number;
  }[] = [];
  const mishaps: Mishap[] = [];

  let lost: Parameters<typeof forward> | undefined;

  async function forward({ method, url, headers }: IncomingMessage, body: Buffer) {
    const forwarded = request(upstream.origin + url, { method, headers, agent: false }).end(body);
    const [reply] = (await once(forwarded, 'response')) as [IncomingMessage];
    const answer = await buffer(reply);
    if (method !== 'GET')
      writes.push({
        method,
        url,
        headers,
        body: String(body),
        answer: String(answer),
        status: reply.statusCode,
      });
    return { reply, answer };
  }

  async function relay(incoming: IncomingMessage, response: ServerResponse) {
    const body = await buffer(incoming);
    const writeFault =
      incoming.method === 'GET' || !writePath.test(incoming.url!) ? undefined : mishaps.shift();
    if (writeFault === 'lose the request') {
      lost = [incoming, body];
      return void response.destroy();
    }
    if (typeof writeFault === 'function') await writeFault();
    const { reply, answer } = await forward(incoming, body);
    if (writeFault === 'lose the reply') response.destroy();
    else response.writeHead(reply.statusCode!, reply.headers).end(answer);
  }

  const server = createServer(
    (incoming, response) => void relay(incoming, response).catch(() => response.destroy()),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${upstream.pathname.replace(/\/$/, '')}`,
    writes,
    /** What befalls the next write. A function runs just before it is passed on, as somebody else's change would. */
    onNextWrite: (writeFault: Mishap) => void mishaps.push(writeFault),
    /** The request that was last lost arrives after all. */
    deliverLostRequest: () => forward(...lost!),
    stop() {
      server.close().closeAllConnections();
    },
  };
}
