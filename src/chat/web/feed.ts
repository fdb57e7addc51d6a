import type { ServerResponse } from 'node:http';

/** How soon a page tries again after the stream broke, so that it is back as soon as a restarted server is. */
const RECONNECT_MS = 500;

function frame(event: string, data: unknown): string {
  return `event: ${event}\ndata: ${JSON.stringify(data)}\n\n`;
}

/** Server-sent events. All that a page needs shares one stream, since browsers allow six connections to a host. */
export class Feed {
  readonly #listeners = new Set<ServerResponse>();
  readonly #greetings = new Map<string, () => unknown>();

  /** Every stream begins with this event, so a page that was away needs nothing that it missed. */
  greetWith(event: string, current: () => unknown): void {
    this.#greetings.set(event, current);
  }

  publish(event: string, data: unknown): void {
    const text = frame(event, data);
    for (const listener of this.#listeners) listener.write(text);
  }

  subscribe(response: ServerResponse): void {
    response.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store',
      connection: 'close',
    });
    response.write(`retry: ${RECONNECT_MS}\n\n`);
    for (const [event, current] of this.#greetings) response.write(frame(event, current()));
    this.#listeners.add(response);
    response.on('close', () => this.#listeners.delete(response));
  }

  close(): void {
    for (const listener of this.#listeners) listener.end();
    this.#listeners.clear();
  }
}
