import { inEnglish } from '../../../core/language/translate.ts';
import { isSensitive, type Operation } from '../../../core/operation/operation.ts';
import type { Reason } from '../../../core/operation/reason.ts';
import type { Json, JsonObject } from '../../../core/value/json.ts';
import type { PlatformName } from '../../../core/value/person.ts';
import { visible } from '../../../core/value/visible-text.ts';
import { requesterInWords } from '../../../messages/wording/callers.ts';
import { reasonInWords } from '../../../messages/wording/reasons.ts';
import { mustMask, type Viewer } from '../../../service/visibility.ts';
import type { DecidedOperation } from '../../../store/decisions.ts';
import { readEvents } from '../../../store/events.ts';
import { Redactor } from '../../../tools/sensitive/redactor.ts';
import { redactorOf } from '../../../tools/sensitive/values.ts';
import type { TimelineEntry } from '../page-protocol.ts';
import { spanInWords } from '../spans.ts';
import { reasonCodeInWords } from './codes.ts';
import { COUNTERSIGN, deedOf } from './deeds.ts';
import { bodyOf, entryOf, type EventBody, nameOfPerson, textOf } from './entry.ts';

function whyOf(
  { type, details }: EventBody,
  text: Json | undefined,
  { target }: Operation,
  masked: boolean,
): string | undefined {
  // The reason of a refused press is another kind of code.
  if (type === 'refused_press') return undefined;
  if (type === 'transition' && text !== undefined)
    return inEnglish(reasonInWords(text as Reason, target, masked));
  return reasonCodeInWords(details.reason, target);
}

/** The name that the operation has stored for the person whom an event names, or else the directory's. */
async function whoOf(
  { gateway }: Viewer,
  { operation: { proposal, sealed }, decisions }: DecidedOperation,
  { person, account, platform }: JsonObject,
): Promise<string> {
  // Set off by a comma on both sides, it reads "Claude Code, an agent acting for Mia, asked".
  if (platform === 'api' && proposal.caller?.kind === 'personal')
    return `${inEnglish(requesterInWords(proposal))},`;
  if (typeof person === 'string') {
    const named = [proposal.requester, ...decisions.map(({ by }) => by), ...(sealed?.action.editors ?? [])];
    return named.find(({ id }) => id === person)?.name ?? nameOfPerson(gateway, person);
  }
  if (typeof account !== 'string') return COUNTERSIGN;
  // An undo belongs to the request of what it undoes, which somebody else may have made.
  if (account === proposal.account && typeof proposal.words === 'string') return proposal.requester.name;
  return gateway.directory.nameOfAuthor(platform as PlatformName, { account });
}

/** The operation's own events and those of the request that it came from, in words. */
export async function timelineOf(viewer: Viewer, decided: DecidedOperation): Promise<TimelineEntry[]> {
  const { operation, decisions } = decided;
  const masked = mustMask(viewer, operation);
  const redactor =
    masked || !isSensitive(operation) ? redactorOf(operation).withoutShortValues() : new Redactor([]);
  const planApprovers = decisions.flatMap(({ plan, by }) => (plan ? by.name : []));
  const ownWords = visible(inEnglish(operation.proposal.words));

  const entries: TimelineEntry[] = [];
  let last: number | undefined;
  for await (const event of readEvents(viewer.gateway.db, operation.caseId, operation)) {
    const [body, written] = [bodyOf(event), textOf(event)];
    const { type, details } = body;
    const text = written === undefined ? undefined : redactor.json(written);
    const quote = typeof text === 'string' && !masked ? visible(text) : undefined;
    const deed = deedOf(type, {
      operation,
      details,
      planApprovers,
      who: await whoOf(viewer, decided, details),
      // A step or an undo goes back to a request for something else, whose words its card does not show.
      quote: type === 'request' && quote !== ownWords ? undefined : quote,
      why: whyOf(body, text, operation, masked),
    });
    if (!deed) continue;
    const gap = last === undefined || last === event.at ? undefined : spanInWords(event.at - last);
    entries.push({ ...entryOf(event, details, deed), gap });
    last = event.at;
  }
  return entries;
}
