import { z } from 'zod';
import { type Posting, postingsIn, reversalOf } from '../tools.ts';

const words = z.object({ text: z.string() });
const header = z.object({ text: words });
const smallPrint = z.object({ elements: z.tuple([words]) });
const actions = z.object({ elements: z.array(z.object({ action_id: z.string(), value: z.string() })) });
const blocks = z.array(z.looseObject({ type: z.string() }));

const MAY_HAVE_RUN = /may have (run|been undone)/;
const REPEATS = /An equal request \(op_\w+\) was carried out/;
const ROLLBACK = /database (has lost|was restarted or replaced|was restored)/;

/** As much of a message as the drill's people read. */
export interface VisibleMessage {
  readonly text: string;
  /** Absent on a note. */
  readonly status: string | undefined;
  /** From the title: the change that a card is about, a plan's first, or the reversal of that. */
  readonly ref: string | undefined;
  /** What an approval of this card is for. */
  readonly postings: readonly Posting[];
  readonly isPlan: boolean;
  /** The start of the action's hash, from the small print. */
  readonly action: string | undefined;
  /** The operation's id, from the small print. */
  readonly operation: string | undefined;
  /** It warns that the change may have run already, and nowhere says that nothing was changed. */
  readonly mayHaveRun: boolean;
  /** It says that an equal request was carried out. */
  readonly repeats: boolean;
  /** It is about no one operation, and says that the database went back in time. */
  readonly tellsOfRollback: boolean;
  /** What each button carries, by its verb. */
  readonly buttons: ReadonlyMap<string, string>;
}

export function readMessage(text: string, blocksJson: string): VisibleMessage {
  const all = blocks.parse(JSON.parse(blocksJson));
  const block = (type: string): unknown => all.find((one) => one.type === type);
  const title = header.optional().parse(block('header'))?.text.text;
  const footnote = smallPrint.optional().parse(block('context'))?.elements[0].text ?? '';
  const buttons = actions.optional().parse(block('actions'))?.elements ?? [];
  const [, undo, first] = /^(Undo: )?Plan (\w+)$/.exec(title ?? '') ?? [];
  const plan = undo && first ? reversalOf(first) : first;
  const postings = postingsIn(plan ? blocksJson : (title ?? ''));
  const operation = /op_\w+/.exec(footnote)?.[0];
  return {
    text,
    status: title && /^(?:<@\w+> )*([^:]+):/.exec(text)?.[1],
    // Until its record has been read, a change is titled by its input.
    ref: plan ?? postings[0]?.ref ?? /\bref: (\w+)/.exec(title ?? '')?.[1],
    postings,
    isPlan: plan !== undefined,
    action: /action (\w+)$/.exec(footnote)?.[1],
    operation,
    mayHaveRun: MAY_HAVE_RUN.test(blocksJson) && !blocksJson.includes('Nothing was changed'),
    repeats: REPEATS.test(blocksJson),
    tellsOfRollback: operation === undefined && ROLLBACK.test(blocksJson),
    buttons: new Map(buttons.map(({ action_id: verb, value }) => [verb, value])),
  };
}
