import { inEnglish } from '../core/language/translate.ts';
import { digestOfText } from '../core/value/digest.ts';
import type { JsonObject } from '../core/value/json.ts';
import { NOWHERE, type Person, type Place } from '../core/value/person.ts';
import type { Gateway } from '../gateway/index.ts';
import type { PressRefusal } from '../messages/wording/press-refusals.ts';
import { formWords } from '../messages/wording/request-form.ts';
import { readRequestIds, receiveRequest } from '../store/cases.ts';
import { allowedTool } from './tools.ts';

export interface Submission {
  readonly person: Person;
  readonly tool: string;
  readonly input: JsonObject;
  /** A second submission with the same key, by the same person in the same place, is a repeat and files nothing. */
  readonly key: string;
  /** Where the person asks in chat, and with which account. Without it, approvers get their cards in the rule's channel or by direct message. */
  readonly chat?: { readonly place: Place; readonly account: string } | undefined;
}

/**
 * Files a request for exactly this tool and input. It returns once the request is committed; a worker then checks it like
 * any other. Its operations can be listed by the request's id.
 */
export async function submit(
  gateway: Gateway,
  { person, tool: name, input, key, chat }: Submission,
): Promise<{ readonly requestId: string; readonly caseId: string } | { readonly refusal: PressRefusal }> {
  const tool = allowedTool(gateway, person, name);
  if ('refusal' in tool) return tool;
  if (tool.kind === 'read' && !chat) return { refusal: { code: 'read_needs_chat' } };

  const digest = digestOfText(`${chat?.account ?? person.id} ${key}`);
  // Without a conversation, each request is a case of its own.
  const { place, account } = chat ?? { place: { ...NOWHERE, thread: digest }, account: person.id };
  const request = { place, key: `form ${digest}` };
  await receiveRequest(gateway.db, {
    ...request,
    account,
    outsider: false,
    addressed: true,
    text: inEnglish(formWords(tool)),
    limit: gateway.config.requestLimit,
    wish: { tool: tool.name, input },
  });
  return (await readRequestIds(gateway.db, request)) ?? { refusal: { code: 'unknown_operation' } };
}
