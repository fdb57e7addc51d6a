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
import { COUNTERSIGN, sentenceOf } from './sentences.ts';
import { bodyOf, entryOf, type EventBody, nameOfPerson, textOf } from './entry.ts';

function reasonOf(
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
async function actorOf(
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
  // Even an operation without sensitive inputs may repeat a sensitive value of its plan or its case.
  const redactor =
    masked || !isSensitive(operation) ? redactorOf(operation).withoutShortValues() : new Redactor([]);
  const planApprovers = decisions.flatMap(({ plan, by }) => (plan ? by.name : []));
  const ownWords = visible(inEnglish(operation.proposal.words));

  const entries: TimelineEntry[] = [];
  let last: number | undefined;
  for await (const event of readEvents(viewer.gateway.db, operation.caseId, operation)) {
    const [body, storedText] = [bodyOf(event), textOf(event)];
    const { type, details } = body;
    const text = storedText === undefined ? undefined : redactor.json(storedText);
    const quote = typeof text === 'string' && !masked ? visible(text) : undefined;
    const wording = sentenceOf(type, {
      operation,
      details,
      planApprovers,
      who: await actorOf(viewer, decided, details),
      // A plan's step or an undo shares its request with another operation. Its card does not show those words, so
      // they are not quoted here.
      quote: type === 'request' && quote !== ownWords ? undefined : quote,
      why: reasonOf(body, text, operation, masked),
    });
    if (!wording) continue;
    const gap = last === undefined || last === event.at ? undefined : spanInWords(event.at - last);
    entries.push({ ...entryOf(event, details, wording), gap });
    last = event.at;
  }
  return entries;
}
