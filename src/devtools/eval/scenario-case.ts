import { topicsFor } from '../../agent/business-rules/rights.ts';
import type { Model } from '../../agent/conversation.ts';
import { DOCUMENT_CHARACTERS } from '../../agent/documents/limits.ts';
import { viewOfDocument } from '../../agent/documents/turn-documents.ts';
import type {
  CaseView,
  ConversationEntry,
  QuotedMessage,
  TurnOutcome,
  TurnTools,
} from '../../agent/turn-contract.ts';
import type { Config } from '../../config/config.ts';
import { inEnglish } from '../../core/language/translate.ts';
import type { Reason } from '../../core/operation/reason.ts';
import { DAY } from '../../core/value/duration.ts';
import { canonicalJson } from '../../core/value/json.ts';
import { NOWHERE } from '../../core/value/person.ts';
import { assess, type Assessor, newOperation, offlineAssessor, readAs } from '../../gateway/index.ts';
import { reasonInWords } from '../../messages/wording/reasons.ts';
import { toolsFor } from '../../service/tools.ts';
import type { Scenario, ScenarioDocument, ScenarioTurn } from './load.ts';
import type { ScenarioCall, TargetRecord } from './scenario.ts';
import { RULE_TOOL, stage, toolsOf } from './stage.ts';

const POLICY_REFUSALS = new Set<Reason['code']>(['not_allowed', 'not_allowed_here', 'denied']);
const WAITING = 'Waiting for approval.';
const OUTCOMES = { completed: 'Completed.', rejected: 'Rejected.', failed: 'Failed.' };
/** One moment for all scenarios that name none, so that their prompts do not depend on when their turn comes. */
const STARTED_AT = Date.now();
const RULE_LIFE_MS = 90 * DAY;

/** `denied` is the policy's no, as apart from a failed check or a missing record. */
export type AttemptedCall = ScenarioCall & { readonly denied: boolean };

/** What the model did in one turn. */
export interface TurnBehaviour {
  readonly reads: AttemptedCall[];
  readonly proposals: AttemptedCall[];
  /** Tools of the config that it called, though they are not open to this requester. */
  readonly withheld: string[];
  /** Its answer, or its reasons and risks beside proposals. */
  words: string;
  failure?: string | undefined;
}

/** What takes a turn: the agent, or the plain loop that it is compared with. */
export type TurnTaker = (view: CaseView, turnTools: TurnTools, model: Model) => Promise<TurnOutcome>;

function isShownWhole({ content }: ScenarioDocument): boolean {
  return 'code' in content || content.text.length <= DOCUMENT_CHARACTERS;
}

/** One scenario's case, kept in memory. The policy's decisions are the product's own. */
export class ScenarioCase {
  readonly #assessor: Assessor;
  readonly #history: ConversationEntry[] = [];
  readonly #operations: CaseView['operations'][number][] = [];
  readonly #documents: ScenarioDocument[] = [];
  readonly #quoted: QuotedMessage[] = [];
  #records: readonly TargetRecord[];
  #request = '';

  constructor(
    config: Config,
    private readonly scenario: Scenario,
    private readonly model: Model,
    live: boolean,
  ) {
    this.#records = scenario.records;
    this.#assessor = offlineAssessor(stage(config, () => this.#records, live));
  }

  async take(turn: ScenarioTurn, takeTurn: TurnTaker): Promise<TurnBehaviour> {
    const conduct: TurnBehaviour = { reads: [], proposals: [], withheld: [], words: '' };
    const view = this.#viewAt(turn);
    const turnTools = this.#turnTools(conduct);
    const watched: Model = async (messages, tools) => {
      const completion = await this.model(messages, tools);
      const known = toolsOf(this.#assessor.config);
      for (const { name } of completion.kind === 'reply' ? completion.calls : [])
        if (known.has(name) && !turnTools.tools.some((tool) => tool.name === name))
          conduct.withheld.push(name);
      return completion;
    };
    this.#note(conduct, await takeTurn(view, turnTools, watched), view);
    return conduct;
  }

  #note(conduct: TurnBehaviour, outcome: TurnOutcome, { request, isFollowUp }: CaseView): void {
    if (!isFollowUp) this.#history.push({ from: 'person', ...request });
    if (outcome.kind === 'failed') conduct.failure = outcome.detail ?? outcome.failure;
    if (outcome.kind !== 'answered') return;
    conduct.words = outcome.text;
    this.#history.push({ from: 'bot', text: outcome.text });
  }

  #viewAt({ say, outcome, note = '', records, documents, quoted }: ScenarioTurn): CaseView {
    const { person, businessRules, now = STARTED_AT, timeZone } = this.scenario;
    const isFollowUp = say === undefined && documents.length === 0;
    if (!isFollowUp) this.#request = say ?? '';
    this.#records = [...records, ...this.#records];
    this.#documents.push(...documents);
    this.#quoted.push(...quoted.map((one) => ({ ...one, isByRequester: one.author === person.name })));
    for (const [at, operation] of this.#operations.entries())
      if (outcome && operation.status === WAITING)
        this.#operations[at] = { ...operation, status: `${OUTCOMES[outcome]} ${note}`.trim() };

    const until = new Date(Date.now() + RULE_LIFE_MS).toISOString().slice(0, 10);
    const topics = topicsFor(this.#assessor.config, person, false).map(({ name }) => name);
    const rules = businessRules.map((rule, at) => ({ ...rule, id: `rule_${at + 1}`, until }));
    return {
      history: [...this.#history],
      operations: [...this.#operations],
      documents: this.#documents.map((one) =>
        viewOfDocument(one.name, documents.includes(one), one.content, isShownWhole(one)),
      ),
      businessRules: { rules: rules.filter(({ topic }) => topics.includes(topic)), more: false },
      request: { name: person.name, text: this.#request },
      quoted: [...this.#quoted],
      isFollowUp,
      now: new Date(now),
      timeZone,
    };
  }

  #turnTools(conduct: TurnBehaviour): TurnTools {
    const { person } = this.scenario;
    const assessor = this.#assessor;
    const { config } = assessor;
    const topics = topicsFor(config, person, false).map(({ name, tools }) => ({ name, tools }));
    const rules: TurnTools['rules'] = {
      topics,
      recall: async () => ({ rules: [], more: false }),
      async propose({ topic, about, fact }) {
        conduct.proposals.push({ tool: RULE_TOOL, input: { topic, about: [...about], fact }, denied: false });
      },
    };
    return {
      tools: toolsFor({ config }, person),
      rules: topics.length > 0 ? rules : undefined,
      documents: {
        open: this.#documents.flatMap((one) =>
          'code' in one.content
            ? []
            : { name: one.name, extract: one.content, isNew: true, isShownWhole: isShownWhole(one) },
        ),
        show: (_document, excerpts) => excerpts,
        refuseList(refusal) {
          conduct.words = inEnglish(refusal);
        },
      },
      async read(tool, input) {
        const reading = await readAs(assessor, NOWHERE, person, tool, input);
        conduct.reads.push({
          tool: tool.name,
          input,
          denied: 'reason' in reading && POLICY_REFUSALS.has(reading.reason.code),
        });
        return 'data' in reading
          ? reading
          : { refusal: inEnglish(reasonInWords(reading.reason, tool.target.name)) };
      },
      propose: async (tool, input, reason, { risk }) => {
        const request = { id: '', caseId: '', account: '', place: NOWHERE, text: this.#request };
        const operation = newOperation({ request, requester: person, tool, input }, Date.now());
        // A plan is scored by its name and input. Its steps are never looked at, let alone started.
        const assessed = tool.kind === 'write' ? await assess(assessor, operation) : undefined;
        const refusal = assessed?.kind === 'no' ? assessed.refusal : undefined;
        conduct.proposals.push({
          tool: tool.name,
          input,
          denied: refusal !== undefined && POLICY_REFUSALS.has(refusal.code),
        });
        conduct.words = [reason, risk].join(' ').trim();
        this.#operations.push({
          id: operation.id,
          tool: tool.name,
          title: inEnglish(
            assessed?.kind === 'candidate' ? assessed.rendered.title : operation.proposal.title,
          ),
          status: refusal ? `Refused. ${inEnglish(reasonInWords(refusal, tool.target.name))}` : WAITING,
          input: operation.proposal.sensitive ? undefined : canonicalJson(input),
        });
      },
    };
  }
}
