import { t } from '../../language/translate.ts';
import { type Operation, sealedOf } from '../../operation/operation.ts';
import type { Button, Note } from '../card.ts';
import { operationLines } from './replies.ts';
import { formButton } from './request-form.ts';

export const ASKED_AGAIN_UNEDITED =
  'Asked again, with the values that you first asked for and without the later edit. A new card follows in the thread, and you can edit it there.';

export function alreadyRejected(operation: Operation, mayRepeat: boolean): Note {
  const again: Button = {
    verb: 'again',
    id: operation.id,
    hash: sealedOf(operation).hash,
    label: t`Ask again`,
  };
  return {
    kind: 'note',
    text: t`That change was rejected here, so there is no new card. To ask for it all the same, use a button below.\n\n${operationLines([operation])}`,
    buttons: [...(mayRepeat ? [again] : []), formButton(operation.tool)],
  };
}
