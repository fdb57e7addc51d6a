import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';

/** A file that a person attaches in a fake's `files` option. */
export interface SharedFile {
  name: string;
  /** A function answers the download itself. */
  content: string | Uint8Array | ((response: ServerResponse) => unknown);
  /** The address that the platform names, in place of its own. */
  url?: string;
}

/** The part of a fake platform that serves files. */
export class FileHost {
  /** The authorization header of each download. */
  readonly downloads: (string | undefined)[] = [];
  #files = new Map<string, { file: SharedFile; authorization: string | undefined }>();

  /** Returns the file's address. Without `authorization`, the address alone opens it. */
  put(base: string, file: SharedFile, authorization?: string) {
    const path = `/files/${randomUUID()}`;
    this.#files.set(path, { file, authorization });
    return file.url ?? new URL(path, base).href;
  }

  /** Says whether the request was for a file. */
  serve({ url = '', headers }: IncomingMessage, response: ServerResponse) {
    const kept = this.#files.get(url);
    if (!kept) return false;
    this.downloads.push(headers.authorization);
    const { content } = kept.file;
    if (kept.authorization && headers.authorization !== kept.authorization)
      response.writeHead(200, { 'content-type': 'text/html' }).end('<title>Sign in</title>');
    else if (typeof content === 'function') content(response);
    else response.end(content);
    return true;
  }
}
