import { type BuiltInToolName, type BuiltInToolUse, declarationOf } from './built-in-tools.ts';
import { isAbridged, latest } from './context.ts';
import type { ToolDeclaration } from './conversation.ts';
import { type DocumentQuery, readDocument } from './documents/excerpts.ts';
import type { OpenDocument } from './documents/sections.ts';
import { MOST_DECLARED, MOST_TABLE_TOOLS } from './limits.ts';
import { offerOf } from './offer.ts';
import { type TableTool, tableToolsOf } from './table-tools.ts';
import { Toolbox } from './toolbox.ts';
import type { CaseView, ProposalRemarks, TurnTools } from './turn-contract.ts';

/** What one turn offers the model, and what it has noted with the agent's own tools. */
export class TurnOffer {
  /** A risk stays flagged for the rest of the turn, whatever the model reads or says after it. */
  remarks: ProposalRemarks = {};
  readonly builtIns: readonly BuiltInToolName[];
  /** Every configured tool that was on offer at some step. */
  readonly offered = new Set<string>();
  readonly tableTools: readonly TableTool[];
  readonly documents: readonly OpenDocument[];
  readonly #toolbox: Toolbox;

  constructor(
    view: CaseView,
    private readonly turnTools: Pick<TurnTools, 'tools' | 'rules' | 'search' | 'documents'>,
  ) {
    this.#toolbox = new Toolbox(turnTools.tools, view);
    this.documents = turnTools.documents?.open ?? [];
    const hasTable = this.documents.some(({ extract }) => extract.tables?.length);
    this.tableTools = (hasTable ? turnTools.tools.flatMap(tableToolsOf) : []).sort(
      (a, b) => Number(b.tool.kind === 'plan') - Number(a.tool.kind === 'plan'),
    );
    const useful: Record<BuiltInToolName, boolean> = {
      countersign_note: turnTools.tools.some(({ kind }) => kind !== 'read'),
      countersign_propose_rule: turnTools.rules !== undefined,
      countersign_search_case: turnTools.search !== undefined && isAbridged(view),
      countersign_find_tools: this.#toolbox.isPartial,
      // A whole table is shown without the row numbers by which a list picks from it.
      countersign_read_document:
        this.tableTools.length > 0 || this.documents.some(({ isShownWhole }) => !isShownWhole),
    };
    this.builtIns = (Object.keys(useful) as BuiltInToolName[]).filter((name) => useful[name]);
  }

  /**
   * Built-in tools that every turn has come first and occasional ones last, so that the model server's prefix cache
   * stays valid.
   */
  declarations(): ToolDeclaration[] {
    const { offered } = this.#toolbox;
    for (const { name } of offered) this.offered.add(name);
    const declared = (builtIns: readonly BuiltInToolName[]): ToolDeclaration[] =>
      builtIns
        .filter((builtIn) => this.builtIns.includes(builtIn))
        .map((builtIn) => declarationOf(builtIn, this.turnTools));
    const tools = [
      ...declared(['countersign_note', 'countersign_propose_rule']),
      ...offered.map((tool) => offerOf(tool).declaration),
      ...declared(['countersign_find_tools', 'countersign_search_case', 'countersign_read_document']),
    ];
    const fromTables = this.tableTools
      .filter(({ tool }) => offered.includes(tool))
      .slice(0, Math.min(MOST_TABLE_TOOLS, MOST_DECLARED - tools.length));
    return [...tools, ...fromTables.map(({ declaration }) => declaration)];
  }

  note({ risk, hear_back: hearBack }: Extract<BuiltInToolUse, { builtIn: 'countersign_note' }>): void {
    const risks = new Set([this.remarks.risk, risk?.trim()].filter(Boolean));
    this.remarks = { risk: [...risks].join(' ') || undefined, hearBack: hearBack ?? this.remarks.hearBack };
  }

  findTools(words: string): object {
    const found = this.#toolbox.find(words);
    return found.length > 0
      ? { now_on_offer: found }
      : { error: 'No tool matches. Try other English words.' };
  }

  /** A string is an error for the model. */
  readDocument(query: DocumentQuery): object | string {
    const found = readDocument(this.documents, query);
    if (typeof found === 'string') return found;
    const excerpts = this.turnTools.documents?.show(found.document, found.excerpts) ?? [];
    return excerpts.length > 0 ? excerpts : { rows_with_the_words: 0 };
  }

  async searchCase(words: string): Promise<object> {
    return latest((await this.turnTools.search?.(words)) ?? []);
  }
}
