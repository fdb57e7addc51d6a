import { phrase } from '../core/language/text.ts';
import { newToken } from '../core/value/id.ts';
import { type Gateway, inputFromForm, type Press, type PressResult, refusedPress } from '../gateway/index.ts';
import { ANY_TOOL, requestForm, toolChoiceForm } from '../messages/wording/request-form.ts';
import { submit } from './submit.ts';
import { allowedTool, toolForForm, toolsFor } from './tools.ts';

/** Opens a tool's form or, where none is named and there is a choice, the form that asks which. */
export async function openForm(gateway: Gateway, { person, id, values }: Press): Promise<PressResult> {
  let name = id === ANY_TOOL ? values?.['tool']?.trim() : id;
  if (!name) {
    const tools = toolsFor(gateway, person);
    if (tools.length > 1) return { kind: 'asks', form: toolChoiceForm(tools) };
    name = tools[0]?.name;
  }
  if (!name) return refusedPress({ code: 'no_tools' });
  const tool = await toolForForm(gateway, person, name);
  return 'refusal' in tool
    ? refusedPress(tool.refusal)
    : { kind: 'asks', form: requestForm(tool, newToken()) };
}

/**
 * Submits a request from a form. The form's hash is the same on every submission of it, so a second one is a repeat.
 */
export async function submitForm(gateway: Gateway, press: Press): Promise<PressResult> {
  const { person, id, hash, place, values } = press;
  const account = place && person.accounts[place.platform];
  if (!values || !place || !account || hash === undefined) return refusedPress({ code: 'unknown_button' });
  const tool = allowedTool(gateway, person, id);
  if ('refusal' in tool) return refusedPress(tool.refusal);
  const filled = await inputFromForm(gateway, tool, values, press);
  if ('problems' in filled) return refusedPress({ code: 'invalid_form', ...filled });

  await submit(gateway, { place, account, tool, input: filled.input, key: hash });
  return { kind: 'decided', text: phrase('form.taken') };
}
