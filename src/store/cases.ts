import type { CaseEvent } from '../core/operation/event.ts';
import type { Rate } from '../core/value/duration.ts';
import { newId } from '../core/value/id.ts';
import type { Json, JsonObject } from '../core/value/json.ts';
import type { Place, PlatformName } from '../core/value/person.ts';
import { defineCommand } from './commands.ts';
import { type Database, only, type Work } from './database.ts';
import { eventRows, type EventRows } from './events.ts';
import type { Lease } from './leases.ts';
import { advanceCommand, type BudgetCheck, type TokenLimits } from './spend.ts';

/** A `turn` may need a model and a `command` needs none. A `switch` stops or resumes writes, and goes before other commands. */
export type RequestLane = 'turn' | 'command' | 'switch';

export interface NewRequest {
  /** Without it, a request with a `wish` is a command and any other is a turn. */
  readonly lane?: RequestLane | undefined;
  readonly place: Place;
  readonly key: string;
  readonly account: string;
  readonly outsider: boolean;
  readonly addressed: boolean;
  readonly text: string;
  /** What the platform needs to find the message's files. */
  readonly attached?: Json | undefined;
  /** From a form or a button: exactly what is asked for, so that the text need not be understood. */
  readonly wish?:
    { readonly tool: string; readonly input: JsonObject; readonly repeats?: string } | undefined;
  /** What it counts against, with its account's other requests. Without one it is always handled. */
  readonly limit?: Rate | undefined;
}

/** Why a request is filed and not handled: its account had made too many. */
export interface OverLimit {
  /** When the account's count starts afresh. */
  readonly until: number;
  /** Whether it is the first such request since the count began. */
  readonly isFirst: boolean;
}

export interface StoredRequest extends Omit<NewRequest, 'limit'> {
  readonly overLimit: OverLimit | null;
  readonly lane: RequestLane;
  readonly id: string;
  readonly caseId: string;
  readonly receivedAt: number;
  readonly tries: number;
  /** Set where the agent goes on by itself: with which request, and for which time. */
  readonly followUp?: { readonly origin: string; readonly number: number } | undefined;
  /** Whether model tokens were held with the claim. */
  readonly advance?: BudgetCheck | undefined;
  /** Whether the case had any request before this one. */
  readonly hasHistory: boolean;
  /** Whether the case has any file so far. */
  readonly hasDocuments: boolean;
}

interface RequestRow
  extends Omit<NewRequest, 'place' | 'text' | 'wish' | 'attached'>, Omit<Place, 'account'>, EventRows {
  readonly id: string;
  readonly wish: string | undefined;
  readonly attached: string | undefined;
  /** Used if the request is the first of its thread. */
  readonly newCaseId: string;
}

const receiveCommand = defineCommand<RequestRow>('receive');

/** Files a request in the case of its thread or direct conversation. A repeat, or a reply that is none of our business, leaves no trace. */
export async function receiveRequest(
  db: Database,
  { place, text, wish, attached, lane = wish ? 'command' : 'turn', ...request }: NewRequest,
): Promise<void> {
  const { platform, channel, thread = '', direct } = place;
  const id = newId('req');
  const event: CaseEvent = {
    type: 'request',
    request: id,
    details: { platform, channel, account: request.account },
    text,
  };
  const row: RequestRow = {
    ...request,
    lane,
    id,
    platform,
    channel,
    thread,
    direct,
    wish: wish && db.cipher.encryptJson('requests.wish', wish),
    attached: attached ? db.cipher.encryptJson('requests.attached', attached) : undefined,
    newCaseId: newId('case'),
    ...eventRows(db, [event]),
  };
  await db.run(receiveCommand({ subject: `${platform} ${channel} ${direct ? '' : thread}` }, row));
}

interface TurnRow {
  readonly platform: PlatformName;
  readonly channel: string;
  readonly thread: string;
  readonly direct: boolean;
  readonly hasHistory: boolean;
  readonly request: Omit<StoredRequest, 'place' | 'text' | 'caseId' | 'hasHistory' | 'wish' | 'attached'> & {
    readonly attached: string | null;
    readonly content: string;
    readonly wish: string | null;
  };
}

const claimTurnCommand = defineCommand<Pick<Work, 'kind'>, { turn?: TurnRow }>('claim_turn');

/** The case's next request of the lease's kind, unless it is not due or another worker has that lease. */
export async function claimTurn(
  db: Database,
  lease: Lease,
  budget?: TokenLimits & { readonly want: number },
): Promise<StoredRequest | undefined> {
  const advance = budget ? [advanceCommand(lease.subject, budget)] : [];
  const [claimed, drawn] = await db.run<{ turn?: TurnRow; cover?: BudgetCheck }>(
    claimTurnCommand(lease.subject, { kind: lease.work.kind }),
    ...advance,
  );
  if (!claimed?.turn) return undefined;
  const { platform, channel, thread, direct, hasHistory, request } = claimed.turn;
  const { content, wish, attached, followUp, ...plain } = request;
  return {
    caseId: lease.work.id,
    place: {
      platform,
      channel,
      thread: thread || undefined,
      direct: direct || undefined,
      account: direct ? request.account : undefined,
    },
    followUp: followUp ?? undefined,
    advance: drawn?.cover,
    hasHistory,
    text: db.cipher.decryptJson('texts.content', content),
    attached: attached === null ? undefined : db.cipher.decryptJson('requests.attached', attached),
    wish: wish === null ? undefined : db.cipher.decryptJson('requests.wish', wish),
    ...plain,
  };
}

/** Ends the turns that the sender of a `cancel` was still waiting for, and counts them. It is safe to repeat. */
export async function withdrawRequests(
  db: Database,
  cancel: StoredRequest,
): Promise<{ messages: number; followUps: number }> {
  const { withdrawn } = only(
    await db.query<{ withdrawn: { work: Work[]; messages: number; followUps: number } }>(
      'select countersign.withdraw_requests($1, $2, $3) as withdrawn',
      cancel.caseId,
      cancel.key,
    ),
  );
  for (const work of withdrawn.work) db.wake(work);
  return withdrawn;
}

/** Whether a message that somebody wrote in the case before this request has had no answer yet. */
export async function hasEarlierUnanswered(db: Database, { caseId, id }: StoredRequest): Promise<boolean> {
  const rows = await db.query(
    `select from countersign.next_request($2, 'turn') where tenant = $1 and origin is null and id <> $3`,
    caseId,
    id,
  );
  return rows.length > 0;
}
