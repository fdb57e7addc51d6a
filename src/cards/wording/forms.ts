import type { InputBox } from '../../tools/input-form.ts';
import type { Form, FormField, Handle } from '../card.ts';
import { labelInWords } from './values.ts';

export function inputFields(boxes: readonly InputBox[]): FormField[] {
  return boxes.map((box) => ({ ...box, label: labelInWords([box.name]) }));
}

export function editForm(handle: Handle, boxes: readonly InputBox[]): Form {
  return {
    ...handle,
    title: 'Edit',
    intro:
      'Your edit is checked like a new request and gets a new card. All approvals start again, and you cannot give one yourself.',
    fields: inputFields(boxes),
    submit: 'Save',
  };
}

export function questionForm(handle: Handle, requester: string): Form {
  return {
    ...handle,
    title: 'Ask a question',
    intro: `${requester} is asked in the thread of the request. The card stays open, and shows the answer.`,
    fields: [{ name: 'note', label: 'Question', optional: false, multiline: true }],
    submit: 'Ask',
  };
}

export function answerForm(handle: Handle, question: string): Form {
  return {
    ...handle,
    title: 'Answer',
    intro: question,
    fields: [{ name: 'note', label: 'Answer', optional: false, multiline: true }],
    submit: 'Send',
  };
}
