/**
 * The functions that `countersign.run` knows, in the order in which a batch runs them. What frees a lease or a resource
 * comes before what claims one. The budgets come last, so that whoever holds their one lock waits for nothing else.
 */
const KINDS = [
  'receive',
  'adopt_copy',
  'settle_message',
  'commit',
  'submit',
  'add_late_reply',
  'read_operation',
  'claim_turn',
  'claim_operation',
  'claim_message',
  'bill',
  'draw',
  'advance',
] as const;

type CommandKind = (typeof KINDS)[number];

/** The row that a command is about. */
export interface CommandSubject {
  /** What it is about. Commands of one kind on one subject run one after the other, and all others together. */
  readonly subject: string;
  /** Locked before anything runs. */
  readonly caseId?: string | null;
}

/** One call of a function in a batch. `Row` is what the function returns for it. */
export interface BatchCommand<Row = object> extends CommandSubject {
  readonly do: CommandKind;
  /** For the compiler only: it is never set. */
  readonly returns?: Row;
}

/** Gives the SQL function of this name the types of what it takes and returns, and returns a maker of its commands. */
export function defineCommand<Args extends object, Row extends object = never>(
  kind: CommandKind,
): (subject: CommandSubject, args: Args) => BatchCommand<Row> {
  return (subject, args) => ({ do: kind, ...subject, ...args });
}

interface CommitCommand extends BatchCommand {
  readonly operations: readonly { readonly id: string; readonly lease?: string }[];
}

/** The thread that a call files a request in, or the row whose lease it takes or uses. Such calls keep their order. */
export function orderedRowOf([command]: readonly BatchCommand[]): string | undefined {
  if (command?.do !== 'commit')
    return /^(receive|claim_|settle_)/.test(command?.do ?? '') ? command?.subject : undefined;
  return (command as CommitCommand).operations.find(({ lease }) => lease)?.id;
}

interface Group {
  readonly do: BatchCommand['do'];
  readonly commands: BatchCommand[];
}

/** What many callers want run, as `countersign.run` takes it. */
export class Batch {
  readonly groups: Group[];
  private readonly cases = new Set<string>();
  /** For each group, the caller that asked about each subject. */
  private readonly callers = new Map<Group, Map<string, number>>();

  constructor(calls: readonly (readonly BatchCommand[])[]) {
    calls.forEach((commands, caller) => {
      for (const command of commands) this.add(command, caller);
    });
    this.groups = [...this.callers.keys()].sort((a, b) => KINDS.indexOf(a.do) - KINDS.indexOf(b.do));
  }

  toJSON(): object {
    return { cases: [...this.cases], groups: this.groups };
  }

  callerOf(group: Group, subject: string): number | undefined {
    return this.callers.get(group)?.get(subject);
  }

  private add(command: BatchCommand, caller: number): void {
    if (command.caseId) this.cases.add(command.caseId);
    for (const [group, subjects] of this.callers) {
      if (group.do !== command.do || subjects.has(command.subject)) continue;
      group.commands.push(command);
      subjects.set(command.subject, caller);
      return;
    }
    this.callers.set({ do: command.do, commands: [command] }, new Map([[command.subject, caller]]));
  }
}
