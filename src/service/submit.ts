import type { ToolOrPlan } from '../config/config.ts';
import { inEnglish } from '../core/language/translate.ts';
import { digestOfText } from '../core/value/digest.ts';
import type { JsonObject } from '../core/value/json.ts';
import type { Place } from '../core/value/person.ts';
import type { Gateway } from '../gateway/index.ts';
import { formWords } from '../messages/wording/request-form.ts';
import { receiveRequest } from '../store/cases.ts';

export interface Submission {
  readonly place: Place;
  readonly account: string;
  readonly tool: ToolOrPlan;
  readonly input: JsonObject;
  /** A second submission with the same key, by the same account in the same place, is a repeat and files nothing. */
  readonly key: string;
}

/** Files a request from chat for exactly this tool and input. It returns once that is committed, and a worker then checks it. */
export function submit(
  { db, config }: Gateway,
  { place, account, tool, input, key }: Submission,
): Promise<void> {
  return receiveRequest(db, {
    place,
    key: `form ${digestOfText(`${account} ${key}`)}`,
    account,
    outsider: false,
    addressed: true,
    text: inEnglish(formWords(tool)),
    limit: config.requestLimit,
    wish: { tool: tool.name, input },
  });
}
