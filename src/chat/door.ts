import type { RequestHandler } from 'express';
import type { Platform } from '../cards/platform.ts';
import type { Inbox } from '../inbox/inbox.ts';

/** Both halves of a chat platform. A worker process uses only `platform`. */
export interface Door {
  readonly platform: Platform;
  /** Starts to take messages and presses. The routes, if any, are mounted at the server's root. */
  open(inbox: Inbox): Promise<RequestHandler | undefined>;
  /** Why this door cannot take messages now, if there is a reason. */
  fault(): string | undefined;
  /** Ends the responses that would never end by themselves, so that the server can stop. */
  hangUp?(): void;
  close(): Promise<void>;
}
