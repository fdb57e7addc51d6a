import { StreamableHTTPClientTransport, type Transport } from '@modelcontextprotocol/client';
import { DEFAULT_INHERITED_ENV_VARS, StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { Place } from './settings.ts';

/** Enough for the reason why a server did not start. The rest of what it prints is dropped. */
const STDERR_KEPT_CHARACTERS = 64 * 1024;
const METHOD_NOT_ALLOWED = 405;

/** What a transport notices, and the client does not pass on to the call that it concerns. */
export interface Observations {
  stderr: string;
  oversized(): void;
}

function childTransport(
  place: Extract<Place, { command: string }>,
  maxBytes: number,
  seen: Observations,
): Transport {
  // The client would add these from our own environment. Node leaves out a variable that is undefined.
  const withheld = Object.fromEntries(DEFAULT_INHERITED_ENV_VARS.map((name) => [name, undefined]));
  const env = { ...withheld, ...place.env } as Record<string, string>;
  const transport = new StdioClientTransport({ ...place, env, stderr: 'pipe', maxBufferSize: maxBytes });
  transport.stderr?.on('data', (chunk: Buffer) => {
    if (seen.stderr.length < STDERR_KEPT_CHARACTERS) seen.stderr += chunk.toString();
  });
  transport.onerror = ({ message }) => {
    if (message.includes('exceeded maximum size')) seen.oversized();
  };
  return transport;
}

function limitedFetch(
  maxBytes: number,
  seen: Observations,
): (url: string | URL, init?: RequestInit) => Promise<Response> {
  return async (url, init) => {
    // Nothing here listens to a server's announcements, so no stream is kept open for them. A broken reply may resume.
    if (init?.method === 'GET' && !new Headers(init.headers).has('last-event-id'))
      return new Response(null, { status: METHOD_NOT_ALLOWED });
    const response = await fetch(url, init);
    let bytes = 0;
    const limit = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        bytes += chunk.length;
        if (bytes <= maxBytes) return stream.enqueue(chunk);
        seen.oversized();
        stream.error(new Error('the reply is too large'));
      },
    });
    return response.body ? new Response(response.body.pipeThrough(limit), response) : response;
  };
}

export function transportFor(place: Place, maxBytes: number, seen: Observations): Transport {
  if ('command' in place) return childTransport(place, maxBytes, seen);
  return new StreamableHTTPClientTransport(place.url, {
    // The client would follow a 307, and so send a call a second time.
    requestInit: { headers: place.headers, redirect: 'manual' },
    fetch: limitedFetch(maxBytes, seen),
  });
}
