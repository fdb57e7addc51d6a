import { timingSafeEqual } from 'node:crypto';
import type { Request, RequestHandler } from 'express';
import { OPEN_STATES } from '../operation/states.ts';
import type { Database } from '../store/database.ts';
import { readGauges } from '../store/due.ts';
import { digestOfText } from '../value/digest.ts';

const LOOPBACK = new Set(['127.0.0.1', '::1', '::ffff:127.0.0.1']);

/** With a token, whoever has it. Without, only this machine, and not through a proxy that runs on it. */
function mayRead({ headers, socket }: Request, token: string | undefined): boolean {
  if (token) {
    return timingSafeEqual(
      Buffer.from(digestOfText(headers.authorization ?? '')),
      Buffer.from(digestOfText(`Bearer ${token}`)),
    );
  }
  const proxied = Object.keys(headers).some((name) => /forwarded|^via$|^x-real-ip$/.test(name));
  return LOOPBACK.has(socket.remoteAddress ?? '') && !proxied;
}

/** Read from Postgres at each scrape, so every process gives the same figures. */
export function metricsRoute(db: Database, token: string | undefined): RequestHandler {
  return async (request, response) => {
    if (!mayRead(request, token)) {
      response
        .status(403)
        .type('text')
        .send('Set COUNTERSIGN_METRICS_TOKEN, and send it as a bearer token.\n');
      return;
    }
    const [{ Gauge, Registry }, gauges] = await Promise.all([import('prom-client'), readGauges(db)]);
    const registry = new Registry();
    const gauge = (name: string, help: string, labelNames: string[] = []): InstanceType<typeof Gauge> =>
      new Gauge({ name: `countersign_${name}`, help, labelNames, registers: [registry] });

    const open = gauge('open_operations', 'Operations that have not ended.', ['state']);
    for (const state of OPEN_STATES) open.set({ state }, gauges.states[state] ?? 0);
    gauge('oldest_approved_seconds', 'How long the oldest approved operation has waited to be sent.').set(
      gauges.oldestApprovedSeconds,
    );
    gauge('oldest_unknown_seconds', 'How long the oldest unknown outcome has been unknown.').set(
      gauges.oldestUnknownSeconds,
    );
    response.type(registry.contentType).send(await registry.metrics());
  };
}
