import { z } from 'zod';
import { compileCondition, compileExpression } from '../core/expression/expression.ts';
import type { Vocabulary } from '../core/expression/scope.ts';
import { ConfigMistakes, ConfigPath } from '../core/value/config-path.ts';
import { canonicalJson } from '../core/value/json.ts';
import { suggestion } from '../core/value/nearest.ts';
import { ruleVocabulary } from '../policy/circumstances.ts';
import { type Effect, type Rule, type RuleOf, rulesOfKind, type When } from '../policy/rule.ts';
import type { Tally } from '../policy/tally.ts';
import { vocabularyOf } from '../tools/compile.ts';
import type { Tool } from '../tools/tool.ts';
import { type DeclaredApproval, readApproval } from './approval.ts';
import type { ConfigDirectory } from './directory.ts';
import { name, nameOrPattern, names, text } from './fields.ts';
import { checkLiterals } from './literals.ts';
import type { DeclaredEntries, MistakeList } from './mistake-list.ts';
import { matchingNames, toolNamed } from './tools.ts';

const EFFECTS = ['allow', 'deny', 'approval'] as const;

export const ruleEntry = z.strictObject({
  name,
  tools: z.array(nameOrPattern).min(1),
  when: text.optional(),
  allow: names.optional(),
  deny: z
    .string('`deny` takes the sentence that the requester is told. Write why, and what to do instead.')
    .trim()
    .min(1)
    .optional(),
  approval: z.unknown().optional(),
});
type RuleEntry = z.infer<typeof ruleEntry>;

/** Checks the `policy` section against the people and tools, and compiles each rule for each tool that it names. */
export class RuleReader {
  readonly rules: Rule[] = [];
  readonly #names = new Set<string>();
  readonly #approvals = new Map<string, DeclaredApproval>();
  /** Tools with the same inputs share a compiled `when`, so a rule over hundreds of them compiles once. */
  readonly #compiled = new Map<string, When>();
  readonly #vocabularies = new Map<Tool, { vocabulary: Vocabulary; wary: Vocabulary; key: string }>();

  constructor(
    entries: readonly unknown[],
    private readonly tools: DeclaredEntries<Tool>,
    private readonly history: ReadonlyMap<string, readonly Tally[]>,
    private readonly directory: ConfigDirectory,
    private readonly mistakeList: MistakeList,
  ) {
    const before = mistakeList.mistakes.length;
    for (const [at, entry] of entries.entries())
      mistakeList.attempt(() => this.#read(entry, new ConfigPath(['policy', at])));
    // A rule with a mistake may be the very one that a tool seems to lack.
    if (mistakeList.mistakes.length > before) return;
    this.#checkWritesAreApproved();
    this.#checkStages();
  }

  #read(declared: unknown, configPath: ConfigPath): void {
    const entry = configPath.parse(ruleEntry, declared);
    if (this.#names.has(entry.name)) {
      this.mistakeList.add(
        configPath.at('name'),
        `An earlier rule is also named \`${entry.name}\`. Cards and the record name the rule, so rename one.`,
      );
    }
    this.#names.add(entry.name);
    const channels = [...this.directory.channels.keys()];
    this.mistakeList.attempt(() => checkLiterals(entry.when ?? '', channels, configPath.at('when')));
    const effect = this.mistakeList.attempt(() => this.#effectOf(entry, configPath));

    for (const [toolName, toolSite] of this.#toolsOf(entry, configPath)) {
      const tool = this.mistakeList.attempt(() => toolNamed(toolName, this.tools, toolSite));
      if (!tool) continue;
      if (effect?.kind === 'approval') this.#checkApprovalSuits(tool, effect.need.channel, toolSite);
      this.mistakeList.attempt(() => {
        const when = this.#whenOf(entry, tool, configPath.at('when'));
        const expressions = effect?.kind === 'approval' && this.#approvalExpressions(entry.name, tool);
        if (effect) this.rules.push({ ...effect, ...expressions, name: entry.name, tool: toolName, when });
      });
    }
  }

  /** The tools that a rule names or its patterns match, each with the place that says so. An approval's patterns skip reads. */
  #toolsOf({ tools: written, approval }: RuleEntry, configPath: ConfigPath): Map<string, ConfigPath> {
    const sites = new Map<string, ConfigPath>();
    const fits = (tool: string): boolean => approval === undefined || this.tools.get(tool)?.kind !== 'read';
    for (const [at, one] of written.entries()) {
      const site = configPath.at('tools', at);
      const matched = one.includes('*') ? matchingNames(one, this.tools.keys()).filter(fits) : [one];
      if (matched.length === 0) {
        const kind = approval === undefined ? 'tool' : 'write tool';
        this.mistakeList.add(
          site,
          `No ${kind} matches \`${one}\`. Correct the pattern, in which * stands for any text.`,
        );
      }
      for (const tool of matched) if (!sites.has(tool)) sites.set(tool, site);
    }
    return sites;
  }

  #approvalExpressions(rule: string, tool: Tool): Pick<RuleOf<'approval'>, 'except' | 'people'> {
    const { except, people = [] } = this.#approvals.get(rule) ?? {};
    // `people` sees only what the tool sees, so that the time or a running total cannot change who approves.
    const sources = people.map(
      (each) =>
        each && {
          expression: compileExpression(each.source, vocabularyOf(tool), each.configPath),
          otherwise: each.otherwise,
        },
    );
    return {
      except:
        except && compileExpression(except.source, this.#vocabularyOf(tool).vocabulary, except.configPath),
      people: sources.some(Boolean) ? sources : undefined,
    };
  }

  #effectOf(entry: RuleEntry, configPath: ConfigPath): Effect {
    const [first, second] = EFFECTS.filter((key) => entry[key] !== undefined);
    if (first === undefined) configPath.fail('This rule does nothing. Add `allow`, `deny` or `approval`.');
    if (second !== undefined) {
      configPath
        .at(second)
        .fail(`A rule does one thing, and this one has \`${first}\` too. Split it into two rules.`);
    }
    if (entry.deny !== undefined) return { kind: 'deny', message: entry.deny };
    if (entry.allow !== undefined) {
      this.directory.checkGroups(entry.allow, configPath.at('allow'), this.directory.callerGroups);
      return { kind: 'allow', groups: entry.allow };
    }
    const approval = readApproval(
      entry.name,
      entry.approval,
      configPath.at('approval'),
      this.directory,
      this.mistakeList,
    );
    this.#approvals.set(entry.name, approval);
    return { kind: 'approval', need: approval.need };
  }

  #whenOf({ when: source, tools, allow }: RuleEntry, tool: Tool, configPath: ConfigPath): When | undefined {
    if (source === undefined) return undefined;
    const { vocabulary: plain, wary, key: shape } = this.#vocabularyOf(tool);
    // Only a rule that asks for more may name the model's flag or the sources of its values.
    const [vocabulary, key] = allow ? [plain, shape] : [wary, `wary ${shape}`];
    const known = this.#compiled.get(key + source);
    if (known) return known;
    try {
      const when = compileCondition(source, vocabulary, configPath);
      this.#compiled.set(key + source, when);
      return when;
    } catch (error) {
      if (!(error instanceof ConfigMistakes) || tools.join() === tool.name) throw error;
      throw new ConfigMistakes(
        error.mistakes.map(({ path, message }) => ({ path, message: `For \`${tool.name}\`: ${message}` })),
      );
    }
  }

  #vocabularyOf(tool: Tool): { vocabulary: Vocabulary; wary: Vocabulary; key: string } {
    let known = this.#vocabularies.get(tool);
    if (!known) {
      const vocabulary = ruleVocabulary(vocabularyOf(tool), this.history.get(tool.name));
      known = {
        vocabulary,
        wary: { ...vocabulary, names: [...vocabulary.names, 'risk', 'sources'] },
        key: canonicalJson(vocabulary),
      };
      this.#vocabularies.set(tool, known);
    }
    return known;
  }

  #checkApprovalSuits(tool: Tool, channel: string | undefined, configPath: ConfigPath): void {
    const sensitive = tool.inputs.find((input) => input.sensitive);
    if (tool.kind === 'read') {
      this.mistakeList.add(
        configPath,
        `\`${tool.name}\` only reads, and a read is never held for approval. Remove it here, and limit it with \`allow\` or \`deny\`.`,
      );
    } else if (sensitive && channel === undefined) {
      this.mistakeList.add(
        configPath,
        `\`${tool.name}\` has the sensitive input \`${sensitive.name}\`, which its card would show in the requester's thread. Add \`in: CHANNEL\` to this approval.`,
      );
    }
  }

  #checkStages(): void {
    for (const [rule, { need, afterPath }] of this.#approvals) {
      if (need.after === undefined || !afterPath) continue;
      const chain = new Set<string>();
      let next: string | undefined = need.after;
      for (; next !== undefined && !chain.has(next); next = this.#approvals.get(next)?.need.after)
        chain.add(next);
      if (!this.#approvals.has(need.after)) {
        const fix = suggestion(need.after, this.#approvals.keys(), 'Name a rule that has `approval`.');
        this.mistakeList.add(afterPath, `There is no approval rule \`${need.after}\`. ${fix}`);
      } else if (chain.has(rule)) {
        this.mistakeList.add(
          afterPath,
          `This rule would wait for itself: ${[rule, ...chain].join(' after ')}. Remove one \`after\`.`,
        );
      }
    }
  }

  #checkWritesAreApproved(): void {
    const settled = new Set(
      this.rules
        .filter(({ kind, when }) => kind === 'approval' || (kind === 'deny' && when === undefined))
        .map(({ tool }) => tool),
    );
    for (const tool of new Set(rulesOfKind(this.rules, 'allow').map((rule) => rule.tool))) {
      if (settled.has(tool) || this.tools.get(tool)?.kind !== 'write') continue;
      this.mistakeList.add(
        new ConfigPath(['tools', tool]),
        `People may ask for \`${tool}\`, but no approval rule names it, so every request would be refused. Add a rule with \`tools: [${tool}]\` and \`approval: { from: [GROUP] }\`.`,
      );
    }
  }
}
