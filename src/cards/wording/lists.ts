import { t } from '../../language/translate.ts';
import { DIRECT } from '../../operation/need.ts';
import { type Operation, sealedOf } from '../../operation/operation.ts';
import { votingChannels } from '../../policy/quorum.ts';
import type { Card, Section } from '../card.ts';
import { titleOf } from '../notes.ts';
import { seatsInWords, statusInWords } from './status.ts';
import { channelsInWords, clipped, counted, timeInWords } from './values.ts';

/** With the lengths below, a list fits one Slack message. */
export const MOST_IN_LIST = 10;
const HEADING_CHARACTERS = 120;
const TEXT_CHARACTERS = 240;

export const CARD_SENT = 'The card is in your direct conversation with me.';
export const ANSWERED_PRIVATELY = 'I have answered you in a direct message.';
export const NO_DIRECT_MESSAGE =
  'This is for your eyes only, and I cannot write to you directly. Open a direct conversation with me, and ask there.';

function item(operation: Operation, lines: readonly string[]): Extract<Section, { kind: 'item' }> {
  return {
    kind: 'item',
    heading: clipped(titleOf(operation), HEADING_CHARACTERS),
    text: [...lines.map((line) => clipped(line, TEXT_CHARACTERS)), operation.id].join('\n'),
  };
}

function list(title: string, status: Card['status'], items: readonly Section[], now: number): Card {
  const sections = items.slice(0, MOST_IN_LIST);
  return { kind: 'card', title, status, sections, buttons: [], footnote: t`As of ${timeInWords(now)}` };
}

/** Given one more than fits, it says that there are more. */
export function myRequestsCard(operations: readonly Operation[], now: number): Card {
  const more = operations.length > MOST_IN_LIST;
  const detail = more
    ? t`Open ones come first. For one that is not here, send “status” and the id from its card.`
    : undefined;
  const label = more ? t`The latest ${MOST_IN_LIST}` : counted(operations.length, t`request`, t`requests`);
  return list(
    t`My requests`,
    {
      label: operations.length === 0 ? t`You have not asked for anything yet` : label,
      tone: 'working',
      detail,
    },
    operations.map((operation) =>
      item(operation, [statusInWords(operation), t`Asked ${timeInWords(operation.createdAt)}`]),
    ),
    now,
  );
}

function waitingItem(operation: Operation): Section {
  const { id, proposal, progress } = operation;
  const { hash, action } = sealedOf(operation);
  const lines = [
    t`${proposal.requester.name} asked. It needs ${seatsInWords(progress.missing ?? [])}.`,
    t`Expires ${timeInWords(progress.deadline ?? 0)}`,
  ];
  const channels = votingChannels(action.needs);
  return channels.length === 0 || channels.includes(DIRECT)
    ? { ...item(operation, lines), button: { verb: 'show', id, hash, label: t`Show the card` } }
    : item(operation, [...lines, t`It can only be decided on its card in ${channelsInWords(channels)}.`]);
}

export function waitingCard(operations: readonly Operation[], now: number): Card {
  const status: Card['status'] =
    operations.length > MOST_IN_LIST
      ? {
          label: t`The oldest ${MOST_IN_LIST}`,
          tone: 'waiting',
          detail: t`More are waiting, and move up as these are decided.`,
        }
      : { label: counted(operations.length, t`request`, t`requests`), tone: 'waiting' };
  return list(
    t`Waiting for me`,
    operations.length === 0 ? { label: t`Nothing is waiting for you`, tone: 'good' } : status,
    operations.map(waitingItem),
    now,
  );
}
