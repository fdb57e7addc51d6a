import { retold } from '../language/translate.ts';
import { reasonInWords } from '../cards/wording/reasons.ts';
import { unknownTool } from '../cards/wording/replies.ts';
import * as wording from '../cards/wording/request-form.ts';
import { rebuffInWords } from '../cards/wording/answers.ts';
import { type Offered, offeredBy } from '../config/config.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { receiveRequest } from '../store/cases.ts';
import { filledInput } from '../tools/input-form.ts';
import { digestOfText } from '../value/digest.ts';
import { newToken } from '../value/id.ts';
import { nearest } from '../value/nearest.ts';
import type { Person } from '../value/person.ts';
import type { Answer, Press } from './inbox.ts';

/** The tools that this person may ask for, as far as that can be told without reading. */
export function toolsFor({ config }: Pick<Gateway, 'config'>, person: Person): Offered[] {
  return offeredBy(config).filter((tool) => config.policy.screen(tool, person) === undefined);
}

/** The tool that was named in whatever letter case, or the answer that there is none. */
export function findTool(gateway: Gateway, person: Person, name: string): Offered | string {
  const tools = offeredBy(gateway.config);
  const tool =
    tools.find((each) => each.name === name) ??
    tools.find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (tool) return tool;
  const open = toolsFor(gateway, person).map((each) => each.name);
  return unknownTool(name, nearest(name, open));
}

/** The tool, or why this person cannot have it. */
export function allowedTool(gateway: Gateway, person: Person, name: string): Offered | string {
  const tool = findTool(gateway, person, name);
  if (typeof tool === 'string') return tool;
  const denial = gateway.config.policy.screen(tool, person);
  return denial ? reasonInWords(denial, tool.target.name) : tool;
}

/** A tool's form or, where none is named and there is a choice, the form that asks which. */
export function openForm(gateway: Gateway, person: Person, { id, values }: Press): Answer {
  let name = id === wording.ANY_TOOL ? values?.['tool']?.trim() : id;
  if (!name) {
    const tools = toolsFor(gateway, person);
    if (tools.length > 1) return { accepted: true, form: wording.toolChoiceForm(tools) };
    name = tools[0]?.name;
  }
  const tool = name ? allowedTool(gateway, person, name) : retold(wording.NO_TOOLS);
  if (typeof tool === 'string') return { accepted: false, text: tool };
  return { accepted: true, form: wording.requestForm(tool, newToken()) };
}

/** Files the form as a request, which is then checked like any other. Its key makes a second submission a repeat. */
export async function submitForm(gateway: Gateway, person: Person, press: Press): Promise<Answer> {
  const { id, hash, account, place, values } = press;
  if (!values) return { accepted: false, text: rebuffInWords({ code: 'unknown_button' }) };
  const tool = allowedTool(gateway, person, id);
  if (typeof tool === 'string') return { accepted: false, text: tool };
  const filled = filledInput(tool, values);
  if ('problems' in filled)
    return { accepted: false, text: rebuffInWords({ code: 'invalid_form', ...filled }) };

  await receiveRequest(gateway.db, {
    place,
    account,
    key: `form ${digestOfText(`${account} ${hash}`)}`,
    outsider: false,
    addressed: true,
    text: wording.formWords(tool),
    wish: { tool: tool.name, input: filled.input },
  });
  return { accepted: true, text: retold(wording.FORM_TAKEN) };
}
