import type { CaseEvent } from '../core/operation/event.ts';
import {
  commitPress,
  type Gateway,
  type Press,
  type PressHandler,
  type PressResult,
  recordRefusedPress,
  refusedPress,
} from '../gateway/index.ts';
import type { PressRefusal } from '../messages/wording/press-refusals.ts';
import { readOperation } from '../store/operations.ts';
import { OPERATION_BUTTONS, type OperationButton, OTHER_BUTTONS, type OtherButton } from './buttons.ts';
import { maySee, membershipFor } from './visibility.ts';

function worksHere(
  { onlyIn, forCallers }: OperationButton | OtherButton,
  { person, place, via }: Press,
): boolean {
  if (person.caller) return forCallers === true;
  return onlyIn === undefined || onlyIn === (place ? 'chat' : via);
}

const pressOperationButton: PressHandler = async (gateway, change, press) => {
  const { operation } = change;
  const viewer = { gateway, person: press.person };
  // In chat a press proves that its card was seen. Elsewhere anyone can name any id, and a refusal may tell how it stands.
  if (press.via && !maySee(viewer, operation)) return refusedPress({ code: 'unknown_operation' });
  const button = OPERATION_BUTTONS.find(
    (rule) => rule.verb === press.verb && worksHere(rule, press) && (rule.appliesTo?.(operation) ?? true),
  );
  if (!button) return refusedPress({ code: 'unknown_button' });

  const withMembership =
    press.via === 'console' ? { ...press, membership: await membershipFor(viewer, operation) } : press;
  const refusal = button.whoMay(gateway, change, withMembership);
  return refusal ? refusedPress(refusal) : button.onPress(gateway, change, withMembership);
};

/** Takes a known person's press, or the command that stands for one. It returns once that is committed or refused. */
export async function decide(gateway: Gateway, press: Press): Promise<PressResult> {
  const other = OTHER_BUTTONS.find((rule) => rule.verb === press.verb && worksHere(rule, press));
  if (other) {
    const refusal = other.whoMay?.(gateway, press.person);
    return refusal ? refusedPress(refusal) : other.onPress(gateway, press);
  }
  // Checked first, since a refusal is recorded with its verb, and an event can never be erased.
  if (!OPERATION_BUTTONS.some(({ verb }) => verb === press.verb))
    return refusedPress({ code: 'unknown_button' });
  return commitPress(gateway, press, pressOperationButton);
}

/** Refuses a press that the front end turns away itself. The refusal is recorded if the press names an operation. */
export async function refusePress(
  gateway: Gateway,
  id: string,
  refusal: PressRefusal,
  details: CaseEvent['details'],
): Promise<PressResult> {
  const operation = await readOperation(gateway.db, id);
  return operation ? recordRefusedPress(gateway, operation, refusal, details) : refusedPress(refusal);
}
