import { existsSync } from 'node:fs';
import { z } from 'zod';
import type { Config } from '../config/config.ts';
import { ConfigDocument } from '../config/document.ts';
import { text } from '../config/fields.ts';
import { MistakeList } from '../config/mistake-list.ts';
import { inEnglish } from '../core/language/translate.ts';
import { ConfigPath } from '../core/value/config-path.ts';
import { UserError } from '../core/value/user-error.ts';
import type { Explanation, Situation } from '../gateway/index.ts';
import { votingChannels } from '../policy/vote-conditions.ts';
import { circumstanceKeys, fields, requesterCalled, situationOf, toolCalled } from './situation.ts';

const THREAD = 'thread';
const OUTCOME = 'Say what is expected: allowed (for a read), approval or refused.';
const NO_CASES = 'The file has no cases. Begin it with `cases:`, and list them under that.';

const list = z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(text)).optional();
const expectation = z.preprocess(
  (value) => (typeof value === 'string' ? { outcome: value } : value),
  z.strictObject(
    {
      outcome: z.preprocess(
        (value) => (typeof value === 'string' ? value.trim().toLowerCase() : value),
        z.enum(['allowed', 'approval', 'refused'], OUTCOME),
      ),
      reason: text.optional(),
      rules: list,
      approvers: list,
      in: list,
    },
    { error: ({ input }) => (input === undefined || input === null ? OUTCOME : undefined) },
  ),
);
const entry = z.strictObject({
  name: text,
  as: text,
  tool: text,
  input: fields.default({}),
  ...circumstanceKeys,
  expect: expectation,
});
const outline = z.strictObject({ cases: z.array(z.unknown(), NO_CASES).min(1, NO_CASES) });

export interface PolicyCase {
  readonly name: string;
  readonly situation: Situation;
  readonly expected: z.output<typeof expectation>;
}

async function readCase(config: Config, declared: unknown, site: ConfigPath): Promise<PolicyCase> {
  const given = site.parse(entry, declared);
  const tool = toolCalled(config, given.tool, site.at('tool'));
  const person = await requesterCalled(config, given.as, given, site);
  const checked = tool.validate(given.input);
  if ('problems' in checked) return site.at('input').fail(checked.problems.map(inEnglish).join(' '));
  const situation = situationOf(config, { person, tool, input: checked.input }, given, site);
  return { name: given.name, situation, expected: given.expect };
}

/** Reads a file of policy cases. Throws a ConfigError that lists every mistake in the file. */
export async function readCases(config: Config, file: string): Promise<PolicyCase[]> {
  if (!existsSync(file))
    throw new UserError(
      `There is no file ${file}. Write the cases there, or name their file: policy test FILE.`,
    );
  const document = await ConfigDocument.read(file, process.env);
  const findings = new MistakeList();
  const { cases = [] } = findings.attempt(() => new ConfigPath().parse(outline, document.value ?? {})) ?? {};
  const read = await Promise.all(
    cases.map((declared, at) =>
      readCase(config, declared, new ConfigPath(['cases', at])).catch((error: unknown) =>
        findings.addThrown(error),
      ),
    ),
  );
  document.assertSound(findings.mistakes, []);
  return read.filter((each) => each !== undefined);
}

type Findable = Record<keyof PolicyCase['expected'], readonly string[]>;

function foundIn({ tool }: Situation, { refusal, needs, matched }: Explanation): Findable {
  if (refusal) {
    const rules = 'rule' in refusal ? [refusal.rule] : 'rules' in refusal ? refusal.rules : [];
    return { outcome: ['refused'], reason: [refusal.code], rules, approvers: [], in: [] };
  }
  if (tool.kind === 'read')
    return { outcome: ['allowed'], reason: [], rules: matched, approvers: [], in: [] };
  const channels = votingChannels(needs.map(({ need }) => need));
  return {
    outcome: ['approval'],
    reason: [],
    rules: needs.map(({ need }) => need.rule),
    approvers: needs.flatMap(({ people }) => people.map(({ id }) => id)),
    in: channels.length > 0 ? channels : [THREAD],
  };
}

function asSet(values: string | readonly string[]): string {
  return [...new Set([values].flat())].toSorted().join(', ') || '(none)';
}

/** A row for each thing that is not as the case expects: its key, what was expected, and what was found. */
export function differences({ situation, expected }: PolicyCase, explanation: Explanation): string[][] {
  const found = foundIn(situation, explanation);
  const rows = Object.entries(expected).flatMap(([key, value]) => {
    const [wanted, got] = [asSet(value), asSet(found[key as keyof Findable])];
    return wanted === got ? [] : [[key, `expected ${wanted}`, `got ${got}`]];
  });
  // A case that forgot a fact is refused too, and would pass without its rule ever having been tried.
  if (explanation.refusal?.code === 'rule_error' && expected.reason === undefined)
    rows.push([
      'reason',
      'expected no error',
      'got rule_error: give the case the current, related or time that the rule looks at',
    ]);
  return rows;
}
