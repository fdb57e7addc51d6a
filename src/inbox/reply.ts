import type { Note } from '../cards/card.ts';
import { EMPTY_SHELF, type Shelf } from '../documents/shelf.ts';
import type { Change } from '../gateway/change.ts';
import type { Gateway } from '../gateway/gateway.ts';
import type { CaseEvent } from '../operation/event.ts';
import type { Request } from '../store/cases.ts';
import type { Tool } from '../tools/tool.ts';
import type { Person } from '../value/person.ts';

/** All that comes of one request. It is committed as one. */
export class Reply {
  readonly notes: Note[] = [];
  readonly events: CaseEvent[] = [];
  readonly proposed: Change[] = [];
  /** The case's documents, as far as this turn has room for them. */
  shelf: Shelf = EMPTY_SHELF;
  /** Set where a passing fault means that the request should be taken up again. */
  retryAt: number | undefined;
  /** The generation that must still be in force when it is committed. */
  generation: number | undefined;

  constructor(
    readonly gateway: Gateway,
    readonly request: Request,
  ) {
    this.generation = gateway.generation;
  }

  say(text: string, footnote?: string): void {
    this.notes.push({ kind: 'note', text, footnote });
  }

  record(event: Omit<CaseEvent, 'request'>): void {
    this.events.push({ ...event, request: this.request.id });
  }

  /** The tools that this person may ask for, as far as that can be told without reading. */
  toolsFor(person: Person): Tool[] {
    const { tools, policy } = this.gateway.config;
    return [...tools.values()].filter((tool) => policy.screen(tool, person) === undefined);
  }
}
