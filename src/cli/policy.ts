import { dirname, join } from 'node:path';
import { z } from 'zod';
import type { Config } from '../config/config.ts';
import { ConfigDocument } from '../config/document.ts';
import { closeTargets } from '../config/load.ts';
import { inEnglish } from '../core/language/translate.ts';
import { ConfigMistakes, ConfigPath } from '../core/value/config-path.ts';
import { newId } from '../core/value/id.ts';
import type { Json } from '../core/value/json.ts';
import { UserError } from '../core/value/user-error.ts';
import { visible } from '../core/value/visible-text.ts';
import { explain, requesterScope, type Situation } from '../gateway/index.ts';
import { counted } from '../messages/wording/values.ts';
import { relatedTargets } from '../tools/reading.ts';
import { isToolFailure } from '../tools/tool.ts';
import { table } from './output.ts';
import { inputOf } from './pairs.ts';
import { differences, readCases } from './policy-cases.ts';
import { decisionInWords, explanationAsText } from './policy-report.ts';
import { circumstanceKeys, loadPolicy, requesterCalled, situationOf, toolCalled } from './situation.ts';

const CASES_FILE = 'policy.test.yml';

type Options = { as: string } & Partial<Record<keyof typeof circumstanceKeys, string>>;

async function withPolicy<T>(
  file: string,
  reached: readonly string[] | undefined,
  use: (config: Config) => Promise<T>,
): Promise<T> {
  const config = await loadPolicy(file, reached);
  try {
    return await use(config);
  } finally {
    await closeTargets(config);
  }
}

/** JSON or YAML, typed in place or, after an @, in a file. */
async function valueOf(option: string, typed: string | undefined): Promise<Json | undefined> {
  if (typed === undefined) return undefined;
  const file = typed.startsWith('@') ? typed.slice(1) : undefined;
  const document = await ConfigDocument.read(file ?? option, process.env, file ? undefined : typed);
  document.assertSound([], []);
  return document.value;
}

async function typedSituation(
  config: Config,
  name: string,
  pairs: readonly string[],
  { as, ...options }: Options,
): Promise<Situation> {
  const site = new ConfigPath();
  try {
    const given = site.parse(z.object(circumstanceKeys), {
      ...options,
      groups: options.groups?.split(/[\s,]+/).filter(Boolean),
      claims: await valueOf('--claims', options.claims),
      current: await valueOf('--current', options.current),
      related: await valueOf('--related', options.related),
      history: await valueOf('--history', options.history),
    });
    const tool = toolCalled(config, name, site);
    const request = {
      tool,
      person: await requesterCalled(config, as, given, site),
      input: inputOf(tool, pairs, 'countersign policy explain', config.timeZone),
    };
    const situation = situationOf(config, request, given, site);
    return { ...situation, time: situation.time ?? config.clock(Date.now()) };
  } catch (error) {
    if (!(error instanceof ConfigMistakes)) throw error;
    const lines = error.mistakes.map(({ path: [key], message }) => (key ? `--${key}: ${message}` : message));
    throw new UserError(lines.join('\n'));
  }
}

/**
 * Adds the target's record to a situation. As for a real request, nothing is read for somebody who may not ask at all.
 */
async function withRecord(config: Config, situation: Situation): Promise<Situation> {
  const { tool, person, input, current, related } = situation;
  const reads = tool.definition.read !== undefined || tool.definition.related !== undefined;
  if (
    !reads ||
    current !== undefined ||
    related !== undefined ||
    config.policy.refusalBeforeRead(tool, person)
  )
    return situation;
  const fix = 'To go without the target, give the record with --current.';
  const facts = await withPolicy(
    config.file,
    [tool.target.name, ...relatedTargets(tool.definition)],
    (live) =>
      toolCalled(live, tool.name, new ConfigPath()).read({
        input,
        ...requesterScope(person),
        operation: { id: newId('op') },
      }),
  ).catch((error: unknown) => {
    throw error instanceof UserError ? new UserError(`${error.message}\n\n${fix}`) : error;
  });
  if (isToolFailure(facts))
    throw new UserError(
      `The record could not be read from ${tool.target.name}. ${inEnglish(facts.failure.message)}\n${fix}`,
    );
  return { ...situation, current: facts.current, related: facts.related };
}

export function explainPolicy(
  file: string,
  tool: string,
  pairs: readonly string[],
  options: Options,
): Promise<void> {
  return withPolicy(file, undefined, async (config) => {
    const situation = await withRecord(config, await typedSituation(config, tool, pairs, options));
    console.log(explanationAsText(config, situation, await explain(config, situation)));
  });
}

export function testPolicy(file: string, casesFile: string = join(dirname(file), CASES_FILE)): Promise<void> {
  return withPolicy(file, undefined, async (config) => {
    const cases = await readCases(config, casesFile);
    let failed = 0;
    for (const one of cases) {
      const explanation = await explain(config, one.situation);
      const rows = differences(one, explanation);
      console.log(visible(`${rows.length === 0 ? 'ok  ' : 'FAIL'}  ${one.name}`));
      if (rows.length === 0) continue;
      failed += 1;
      const why = `${table(rows)}\n${decisionInWords(one.situation, explanation)}`;
      console.log(visible(why).replaceAll(/^/gm, '        '));
    }
    console.log(`\n${counted(cases.length, 'case')}: ${cases.length - failed} passed, ${failed} failed.`);
    if (failed > 0) process.exitCode = 1;
  });
}
