import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { afterTest, type Company } from '../support/company.ts';

/** What the store's commands look like on the wire. */
export const command = (name: string) => new RegExp(`"do":"${name}"`);
export const entering = (state: string) => new RegExp(`"do":"commit".*"state":"${state}"`);

/** Where a command is held: before Postgres gets it, or after Postgres has committed it. */
export type Side = 'request' | 'reply';

export interface Held {
  release(): void;
  cut(): void;
}

interface Trap {
  awaited: RegExp[];
  side: Side;
  spring: (held: Held) => void;
}

const READY_FOR_QUERY = Buffer.from('Z\0\0\0\x05');
/** Parse, Bind, Describe and Execute, which only a Sync completes. */
const PARTS = 'PBDE';

/** Calls back with each whole statement, however the bytes arrive. */
function eachStatement(client: Socket, take: (statement: Buffer) => void) {
  let pending = Buffer.alloc(0);
  let scanned = 0;
  // The first message has no type byte.
  let typeBytes = 0;
  client.on('data', (chunk) => {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= scanned + typeBytes + 4) {
      const end = scanned + typeBytes + pending.readInt32BE(scanned + typeBytes);
      if (end > pending.length) return;
      const whole = !PARTS.includes(String.fromCharCode(pending[scanned]!));
      if (whole) take(pending.subarray(0, end));
      [pending, scanned, typeBytes] = whole ? [pending.subarray(end), 0, 1] : [pending, end, 1];
    }
  });
}

/** A TCP relay in front of Postgres that can hold one statement, or its reply, and then let it go or cut it. */
async function startRelay(databaseUrl: string) {
  const { hostname, port } = new URL(databaseUrl);
  const sockets = new Set<Socket>();
  let trap: Trap | undefined;

  const server = createServer({ noDelay: true }, (client) => {
    const postgres = connect({ host: hostname, port: Number(port), noDelay: true });
    const cut = () => [client, postgres].forEach((socket) => socket.destroy());
    for (const socket of [client, postgres]) sockets.add(socket.on('error', cut).on('close', cut));
    const forward = (chunk: Buffer) => void client.write(chunk);
    let onReply = forward;
    postgres.on('data', (chunk) => onReply(chunk));

    eachStatement(client, (statement) => {
      if (trap?.awaited[0]!.test(statement.toString())) trap.awaited.shift();
      if (trap?.awaited.length !== 0) return void postgres.write(statement);
      const { side, spring } = trap;
      trap = undefined;
      if (side === 'request') return spring({ cut, release: () => void postgres.write(statement) });

      let reply = Buffer.alloc(0);
      onReply = (chunk) => {
        reply = Buffer.concat([reply, chunk]);
        if (!reply.subarray(-6, -1).equals(READY_FOR_QUERY)) return;
        onReply = forward;
        spring({ cut, release: () => forward(reply) });
      };
      postgres.write(statement);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterTest(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });

  return {
    url: Object.assign(new URL(databaseUrl), { port: (server.address() as AddressInfo).port }).href,
    /** Holds the statement that matches the last pattern, once others have matched those before it, in order. */
    hold: (side: Side, ...awaited: RegExp[]) =>
      new Promise<Held>((spring) => (trap = { awaited, side, spring })),
  };
}

/** Starts one bot that reaches Postgres through a relay. Those started later go direct. */
export async function behindRelay<Bot>(company: Company, start: () => Promise<Bot>) {
  const direct = company.env.DATABASE_URL!;
  const relay = await startRelay(direct);
  company.env.DATABASE_URL = relay.url;
  const bot = await start();
  company.env.DATABASE_URL = direct;
  return { relay, bot };
}
