import type { CaseEvent } from '../core/operation/event.ts';
import { ruleRow, type RuleWrite, type RuleWriteRow } from './business-rules.ts';
import { defineCommand } from './commands.ts';
import type { Database } from './database.ts';
import { eventRows, type EventRows } from './events.ts';
import type { Lease } from './leases.ts';
import {
  messageRow,
  type MessageRow,
  type NewMessage,
  type NewMessageRow,
  type StoredMessage,
  toMessage,
} from './messages.ts';
import {
  type AttemptReply,
  operationRow,
  type OperationWrite,
  type OperationWriteRow,
  replyRow,
  type ReplyRow,
} from './operation-rows.ts';
import { billCommand, type TokenBill } from './spend.ts';

/** Marks a request as handled or, with `retryAt`, to be tried again. */
export interface TurnEnd {
  readonly lease: Lease;
  readonly requestKey: string;
  /** For the span that the request's trace begins with. */
  readonly request?: { readonly id: string; readonly receivedAt: number } | undefined;
  readonly retryAt?: number | undefined;
  /** It was taken as a command, and stays unhandled for a turn to take. */
  readonly passOn?: true | undefined;
  /** Present, if empty, for each request that later turns may see. */
  readonly answer?: string | undefined;
}

export interface Commit {
  readonly caseId: string;
  /** The generation that the decision was made under. Absent where only facts are recorded. */
  readonly generation?: number | undefined;
  readonly turn?: TurnEnd | undefined;
  /** It is booked even if the commit is refused. */
  readonly bill?: TokenBill | undefined;
  readonly operations: readonly OperationWrite[];
  readonly rules?: readonly RuleWrite[] | undefined;
  readonly events: readonly CaseEvent[];
  readonly messages: readonly NewMessage[];
}

/** `stale`: somebody else changed it first. `lagging`: this process has an old config. Either way nothing was written. */
export type CommitRefusal = 'stale' | 'lagging';

/** The lease under which the committer will deliver the commit's messages itself. */
interface DeliveryLease {
  readonly lease: string;
  readonly leaseMs: number;
}

export interface CommitRow extends EventRows {
  readonly generation: number | undefined;
  readonly carry: DeliveryLease | undefined;
  readonly turn: (Omit<TurnEnd, 'lease' | 'request'> & { readonly lease: string }) | undefined;
  readonly operations: readonly OperationWriteRow[];
  readonly rules: readonly RuleWriteRow[] | undefined;
  readonly messages: readonly NewMessageRow[];
}

const commitCommand = defineCommand<CommitRow, { whyNot: CommitRefusal } | { message: MessageRow }>('commit');
const lateReplyCommand = defineCommand<EventRows & { reply: ReplyRow }>('add_late_reply');

export function commitRow(db: Database, change: Commit, carry?: DeliveryLease): CommitRow {
  const { generation, turn } = change;
  const now = db.now();
  const { events, texts } = eventRows(db, change.events);
  return {
    generation,
    carry,
    turn: turn && {
      lease: turn.lease.token,
      requestKey: turn.requestKey,
      retryAt: turn.retryAt,
      passOn: turn.passOn,
      answer: turn.answer === undefined ? undefined : db.cipher.encryptJson('requests.answer', turn.answer),
    },
    operations: change.operations.map((write) => operationRow(db, write, now)),
    rules: change.rules?.map((write) => ruleRow(db, write)),
    messages: change.messages
      .filter(({ place }) => place.platform !== 'none')
      .map((message) => messageRow(db, message)),
    events,
    texts,
  };
}

/**
 * State, events and next work, together or not at all. Returns the messages that it made due. With `carry` it takes
 * their leases, for a committer that will deliver them itself.
 */
export async function commit(
  db: Database,
  change: Commit,
  carry?: DeliveryLease,
): Promise<StoredMessage[] | CommitRefusal> {
  const { caseId, turn, bill } = change;
  const rows = await db.run(
    commitCommand({ subject: caseId, caseId }, commitRow(db, change, carry)),
    ...(turn && bill ? [billCommand(turn.lease.subject, bill)] : []),
  );
  const messages: StoredMessage[] = [];
  for (const row of rows) {
    if ('whyNot' in row) return row.whyNot;
    messages.push(toMessage(db, row.message));
  }
  for (const observe of db.observers) observe(change, db.now());
  return messages.sort((a, b) => a.arrival - b.arrival);
}

/** Does nothing unless the attempt was recorded under this lease and has no reply yet, so it is safe to repeat. */
export async function addLateReply(
  db: Database,
  lease: Lease,
  reply: AttemptReply,
  event: CaseEvent,
): Promise<void> {
  await db.run(lateReplyCommand(lease.subject, { reply: replyRow(db, reply), ...eventRows(db, [event]) }));
}
