import { t } from '../../language/translate.ts';
import type { InputBlock, ModalView, PlainTextOption } from '@slack/web-api';
import type { Form, FormField } from '../../cards/card.ts';
import type { Place } from '../../value/person.ts';
import { formMetadata } from './handle.ts';
import { bold, label, line, plain, richText } from './inert-text.ts';

const MENU_OPTIONS = 100;
const OPTION_CHARACTERS = 75;

export function formModal(form: Form, place: Place, notice: string = ''): ModalView {
  return {
    type: 'modal',
    callback_id: form.verb,
    private_metadata: formMetadata(form, place),
    title: label(form.title),
    submit: label(form.submit),
    close: label(t`Close`),
    blocks: [...richText([line(bold(notice)), line(plain(form.intro))]), ...form.fields.map(input)],
  };
}

export function noticeModal(text: string): ModalView {
  return {
    type: 'modal',
    title: label('Countersign'),
    close: label(t`Close`),
    blocks: richText([line(plain(text))]),
  };
}

function input(field: FormField): InputBlock {
  const { name, optional, choices = [] } = field;
  const element = fitsMenu(choices) ? menu(field, choices) : textBox(field);
  return { type: 'input', block_id: name, label: label(field.label), optional, element };
}

/** Choices that a menu would drop or shorten are typed instead. The inbox checks the value either way. */
function fitsMenu(choices: readonly string[]): boolean {
  return (
    choices.length > 0 &&
    choices.length <= MENU_OPTIONS &&
    choices.every((choice) => choice !== '' && choice.length <= OPTION_CHARACTERS)
  );
}

function menu({ name, value }: FormField, choices: readonly string[]): InputBlock['element'] {
  const options = choices.map((choice): PlainTextOption => ({ text: label(choice), value: choice }));
  const chosen = options.find((option) => option.value === value);
  return { type: 'static_select', action_id: name, options, initial_option: chosen };
}

function textBox({ name, value, multiline }: FormField): InputBlock['element'] {
  return { type: 'plain_text_input', action_id: name, initial_value: value || undefined, multiline };
}
