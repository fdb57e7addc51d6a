import { z } from 'zod';
import { DIRECT, type Need } from '../core/operation/need.ts';
import type { ConfigPath } from '../core/value/config-path.ts';
import { DAY, MINUTE } from '../core/value/duration.ts';
import { shortfall } from '../policy/quorum.ts';
import { duration } from '../tools/duration-schema.ts';
import type { ConfigDirectory } from './directory.ts';
import { name, names, optional, text, wholeNumber } from './fields.ts';
import type { MistakeList } from './mistake-list.ts';

const DEFAULT_EXPIRY_MS = DAY;
/** In people. A card lists everyone who has voted, and no real quorum comes near this. */
const MOST_APPROVERS = 100;
/** More often would be noise, which people learn to ignore. */
const SHORTEST_REMINDER_MS = 5 * MINUTE;
const NOBODY = { requester: '', editors: [] };

export const approvalEntry = z.strictObject({
  from: names.optional(),
  people: z
    .string(
      '`people` takes one expression, such as requester.manager. Put a list in quotes: \'["leo", "ada"]\'.',
    )
    .trim()
    .min(1)
    .optional(),
  otherwise: names.optional(),
  after: name.optional(),
  count: wholeNumber(1, MOST_APPROVERS).default(1),
  in: name.optional(),
  stepUp: z.literal('passkey', 'The only step-up is `passkey`. Write that, or remove the key.').optional(),
  expires: optional(duration),
  requester: z.boolean().default(false),
  agents: z.boolean().default(false),
  deputies: z.boolean().default(true),
  except: text.optional(),
  remind: optional(duration),
  escalate: z.strictObject({ after: duration, to: names }).optional(),
});
type Entry = z.infer<typeof approvalEntry>;

/** An expression that is yet to be compiled for each of the rule's tools. */
interface DeclaredExpression {
  readonly source: string;
  readonly configPath: ConfigPath;
}

export interface DeclaredApproval {
  readonly need: Need;
  readonly except: DeclaredExpression | undefined;
  /** One for each entry. */
  readonly people: readonly ((DeclaredExpression & { readonly otherwise: readonly string[] }) | undefined)[];
  readonly afterPath: ConfigPath | undefined;
}

/** What a rule's `approval` asks for. In a list, all but `from`, `people`, `otherwise` and `count` hold for the whole rule. */
export function readApproval(
  rule: string,
  declared: unknown,
  configPath: ConfigPath,
  directory: ConfigDirectory,
  mistakeList: MistakeList,
): DeclaredApproval {
  const isList = Array.isArray(declared);
  const entries = isList
    ? configPath.parse(z.array(approvalEntry).min(1), declared)
    : [configPath.parse(approvalEntry, declared)];
  const expiries = entries.flatMap(({ expires }) => expires ?? []);
  const once = <Key extends 'except' | 'remind' | 'escalate' | 'after'>(
    key: Key,
  ): { value: NonNullable<Entry[Key]>; configPath: ConfigPath } | undefined => {
    const [first, second] = entries.flatMap((one, at) =>
      one[key] === undefined
        ? []
        : { value: one[key], configPath: (isList ? configPath.at(at) : configPath).at(key) },
    );
    second?.configPath.fail(
      `\`${key}\` holds for the whole rule, and an earlier entry has it too. Keep one, or make two rules.`,
    );
    return first;
  };
  const [except, remind, escalate] = [once('except'), once('remind'), once('escalate')];
  const after = once('after');
  const need: Need = {
    rule,
    seats: entries.map(({ from = [], people, count }) => ({ from, count, ...(people && { people: [] }) })),
    after: after?.value,
    channel: entries.find((one) => one.in !== undefined)?.in,
    stepUp: entries.find((one) => one.stepUp !== undefined)?.stepUp,
    expiresMs: expiries.length > 0 ? Math.min(...expiries) : DEFAULT_EXPIRY_MS,
    requesterMayApprove: entries.every(({ requester }) => requester),
    ...(entries.every(({ agents }) => agents) && { coversAgents: true }),
    ...(entries.some(({ deputies }) => !deputies) && { noDeputies: true }),
    remindMs: remind?.value,
    escalation: escalate && { afterMs: escalate.value.after, to: escalate.value.to },
  };
  if (remind && remind.value < SHORTEST_REMINDER_MS)
    mistakeList.add(remind.configPath, 'Reminders come at most every 5 minutes. Write 5m or more.');
  if (escalate && after) {
    mistakeList.add(
      escalate.configPath,
      'A rule with `after` cannot escalate, since the time could run out before its approvers are asked. Remove one of the two.',
    );
  }
  if (escalate) {
    directory.checkGroups(escalate.value.to, escalate.configPath.at('to'));
    if (escalate.value.after >= need.expiresMs) {
      mistakeList.add(
        escalate.configPath.at('after'),
        'The card would have expired by then. Make this shorter than `expires`, which is 24h unless set.',
      );
    }
  }

  const staffed = entries.map((one, at) => {
    const own = isList ? configPath.at(at) : configPath;
    if (one.in !== undefined && one.in !== need.channel) {
      mistakeList.add(
        own.at('in'),
        `An earlier entry says \`in: ${need.channel}\`, and all of a rule's votes are cast in one place. Name one channel.`,
      );
    } else if (one.in !== undefined && one.in !== DIRECT)
      directory.checkChannel(one.in, own.at('in'), [DIRECT]);
    if (one.requester && !need.requesterMayApprove) {
      mistakeList.add(
        own.at('requester'),
        '`requester: true` holds for a whole rule. Put it on every entry, or make this entry a rule of its own.',
      );
    }
    if (one.agents && !(need.requesterMayApprove && need.coversAgents)) {
      mistakeList.add(
        own.at('agents'),
        '`agents: true` extends `requester: true` to what an agent asks. Put both on every entry of the rule, or remove it.',
      );
    }
    return checkApprovers(one, own, directory, mistakeList);
  });
  if (staffed.every(Boolean)) checkQuorum(need, configPath, directory, mistakeList);
  return {
    need,
    except: except && { source: except.value, configPath: except.configPath },
    people: entries.map(({ people: source, otherwise = [] }, at) =>
      source === undefined
        ? undefined
        : { source, otherwise, configPath: (isList ? configPath.at(at) : configPath).at('people') },
    ),
    afterPath: after?.configPath,
  };
}

/** Whether the config lists everyone who can fill the entry's seats. */
function checkApprovers(
  { from, people, otherwise }: Entry,
  configPath: ConfigPath,
  directory: ConfigDirectory,
  mistakeList: MistakeList,
): boolean {
  if (!from && !people)
    configPath.fail(
      'Say who approves: `from` with groups, or `people` with an expression such as requester.manager.',
    );
  if (otherwise && (from || !people)) {
    mistakeList.add(
      configPath.at('otherwise'),
      '`otherwise` stands in for `people`, while `from` may always approve. Write `people` with `otherwise`, or add these groups to `from`.',
    );
  }
  if (otherwise) directory.checkGroups(otherwise, configPath.at('otherwise'));
  // The data may name any full member, whether or not the config lists them.
  if (people) directory.admitsUnlisted = true;
  return directory.checkGroups(from ?? [], configPath.at('from')) && !people;
}

function checkQuorum(
  need: Need,
  configPath: ConfigPath,
  directory: ConfigDirectory,
  mistakeList: MistakeList,
): void {
  const seats = need.seats.reduce((sum, { count }) => sum + count, 0);
  // A group with a member for every seat can never run short, so the rest of it need not be tried.
  const voters = need.seats
    .flatMap(({ from }) => from)
    .flatMap((group) => directory.members?.get(group)?.slice(0, seats) ?? []);
  const missing = shortfall([need], voters, NOBODY);
  if (missing.length === 0) return;
  const lacking = missing.map(({ from, count }) => `${count} more in ${from.join(' or ')}`).join(' and ');
  mistakeList.add(
    configPath,
    `This rule can never be met: it takes ${seats} different people, and would need ${lacking}. Add people to the group, or ask for fewer.`,
  );
}
