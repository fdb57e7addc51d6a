import { timeInWords } from '../core/language/text.ts';
import { inEnglish } from '../core/language/translate.ts';
import { callerKeyIn } from '../core/value/caller.ts';
import { UserError } from '../core/value/user-error.ts';
import { visibleLine } from '../core/value/visible-text.ts';
import { type Gateway, type HoldAuthor, setOrLiftHold } from '../gateway/index.ts';
import { namesOf } from '../identity/directory.ts';
import { stoppedInWords } from '../messages/wording/holds.ts';
import type { Hold } from '../policy/hold.ts';
import { operateSwitch } from '../service/stop-switch.ts';
import { whoIs, withGateway } from './gateway.ts';
import { table } from './output.ts';

interface Options {
  readonly as?: string;
  readonly note?: string;
}

/** An emergency must not wait for a matching config, nor for a chat platform that may be the emergency. */
const IN_ANY_CASE = { mayLag: true };

function holdAuthorOf({ config }: Gateway, { as, note }: Options): HoldAuthor {
  return {
    person: as === undefined ? undefined : (config.people.get(as) ?? { id: as, name: as }),
    platform: 'cli',
    note,
  };
}

export async function stopOrResume(
  file: string,
  stop: boolean,
  typed: string,
  subject: string | undefined,
  options: Options,
): Promise<void> {
  const kind = (['all', 'target', 'tool'] as const).find((each) => each === typed.toLowerCase());
  if (!kind || (kind === 'all') !== (subject === undefined)) {
    throw new UserError(`Say what to ${stop ? 'stop' : 'resume'}: "all", "target NAME" or "tool NAME".`);
  }
  await withGateway(
    file,
    async (gateway) => {
      const { done, text } = await operateSwitch(
        gateway,
        { kind, subject: subject ?? '', stop },
        holdAuthorOf(gateway, options),
      );
      if (!done) throw new UserError(inEnglish(text));
      console.log(inEnglish(text));
    },
    IN_ANY_CASE,
  );
}

export async function suspendOrRestore(
  file: string,
  suspend: boolean,
  who: string,
  options: Options,
): Promise<void> {
  await withGateway(
    file,
    async (gateway) => {
      const heldAs = (names: readonly string[]): Hold | undefined =>
        gateway.holds.find(({ aliases }) => aliases.some((alias) => names.includes(alias)));
      const isCaller = gateway.config.callers.has(callerKeyIn(who) ?? '');
      const person = isCaller || heldAs([who]) ? undefined : await whoIs(gateway, who);
      const aliases = person ? namesOf(person) : [who];
      const id = heldAs(aliases)?.subject ?? (isCaller ? who : person?.id);
      if (!id)
        throw new UserError(
          `Nobody is known as ${who}. Give their id in the config, their email address, slack:ACCOUNT, teams:ACCOUNT or caller:NAME.`,
        );
      const changed = await setOrLiftHold(
        gateway,
        { kind: 'person', subject: id, aliases },
        suspend,
        holdAuthorOf(gateway, options),
      );
      if (!changed) console.log(`${id} was ${suspend ? 'already' : 'not'} suspended.`);
      else if (suspend)
        console.log(
          `${id} is suspended. Their requests fail at the re-check, and their approvals no longer count.`,
        );
      else console.log(`${id} has their rights back.`);
    },
    IN_ANY_CASE,
  );
}

export async function listHolds(file: string): Promise<void> {
  await withGateway(
    file,
    async ({ holds }) => {
      const rows = holds.map((hold) => [
        hold.kind === 'person'
          ? `${hold.subject} is suspended`
          : `${inEnglish(stoppedInWords(hold))} are stopped`,
        inEnglish(timeInWords(hold.at)),
        visibleLine(hold.by),
        visibleLine(hold.note),
      ]);
      console.log(
        rows.length === 0
          ? 'Nothing is stopped, and nobody is suspended.'
          : table([['WHAT', 'SINCE', 'BY', 'NOTE'], ...rows]),
      );
    },
    IN_ANY_CASE,
  );
}
