// What a story is made of. It is plain data, so that a failure can print it and the judge can read its rules.

export type ToolName = 'set_role' | 'pay' | 'set_bank' | 'rerun';
export type Group = 'leads' | 'security' | 'finance';

/** The input that carries each tool's value. */
export const VALUE_INPUT = { set_role: 'role', pay: 'amount', set_bank: 'iban', rerun: 'mode' } as const;

export interface Rule {
  name: string;
  tool: ToolName;
  /** The request's value, a field of the record, or the least running total of the record's payments. */
  when?: { value: string } | { tier: string } | { role: string } | { total: number } | undefined;
  /** Without it, the rule denies. */
  approval?: {
    from: Group;
    count: number;
    expiresMs: number;
    escalate?: { afterMs: number; to: Group } | undefined;
    /** Bars whoever asked to change the bank details of the invoice's supplier. */
    fourEyes?: boolean | undefined;
    /** Asks the requester's manager or the record's owner. `from` then stands in for them. */
    named?: 'manager' | 'owner' | undefined;
    /** The rule that is asked first. */
    after?: string | undefined;
  };
}

export interface Policy {
  /** Each person's groups. Those in `staff` may ask for every tool. */
  people: Record<string, string[]>;
  managers?: Record<string, string | undefined>;
  rules: Rule[];
}

export interface PlanStep {
  tool: ToolName;
  /** Several make a batch. */
  ids: string[];
  /** Without it, the step takes the plan's input. */
  value?: string | undefined;
  afterMs?: number | undefined;
  undoAfterMs?: number | undefined;
}

export interface ToolOptions {
  /** How a write whose reply was lost can be found or safely sent again. */
  means: 'none' | 'key' | 'marker' | 'marker-settles' | 'search';
  reads: boolean;
  etag: boolean;
  /** The fields that an approval rests on. */
  reliesOn: ('tier' | 'role')[];
  /** Whether a request can name its time of sending. */
  schedules?: boolean;
  /** Raised to reword the tool. */
  wording: number;
  /** Raised to change what it sends. */
  revision: number;
}

/** All that the config is made from. */
export interface Setup extends Policy {
  tools: Partial<Record<ToolName, ToolOptions>>;
  plans: Record<string, PlanStep[]>;
  /** The people who each own a caller. */
  owners?: string[];
}

export type Fault =
  | 'lost-request'
  | 'lost-reply'
  | '502-never-lands'
  | '502-lands'
  | '502-lands-late'
  | '422'
  | '422-lands'
  | '429'
  | 'empty-200'
  | 'job-fails';

/** What befalls a job or a press at the n-th command to Postgres from now. */
export interface Hitch {
  at: number;
  /** Whether Postgres has run the command by then. */
  applied: boolean;
  kind: 'cut' | 'freeze';
}

export type Change =
  | { put: Rule }
  | { drop: string }
  | { toggle: string; group: string }
  | { reports: string; to: string | undefined }
  | { reword: ToolName }
  | { revise: ToolName };

/** How a caller sends its request. */
export interface Calling {
  keyed: boolean;
  /** It misses the first answer and asks again, at once or when the product has worked on the request. */
  loses: 'at once' | 'later' | undefined;
  /** It sends the request twice at the same moment. */
  races: boolean;
}

/** `card` counts back from the newest card that has the button. */
export type Step =
  /** With `calling`, the caller that `who` owns asks through the HTTP API. */
  | {
      do: 'ask';
      who: string;
      tool: ToolName;
      id: string;
      value: string;
      inMs?: number | undefined;
      calling?: Calling;
    }
  /** A caller sends a request again, or withdraws it. `back` counts back from the newest. */
  | { do: 'retry' | 'withdraw'; back: number }
  /** Names a deputy until the end of today, or ends the deputyship. */
  | { do: 'deputy'; who: string; deputy: string | undefined }
  | { do: 'ask-plan'; who: string; plan: string; value: string }
  /** `first` presses whether or not the card asks for them. Unless `alone`, those whom it asks for follow. */
  | { do: 'approve'; card: number; first?: string | undefined; alone?: boolean; stale?: boolean }
  | { do: 'press'; card: number; label: string }
  | { do: 'edit'; card: number; who: string; variant: number }
  /** An approver asks a question or gives a reason, and quotes the card's value. */
  | { do: 'quote'; card: number; label: 'Ask a question' | 'Reject' }
  /** Ops looks in the target and settles each unknown outcome truly. */
  | { do: 'settle' }
  | { do: 'reload'; change: Change }
  | { do: 'wait'; ms: number }
  | { do: 'outside'; record: string; field: 'role' | 'tier' | 'owner'; value: string }
  /** For the next writes, in order. */
  | { do: 'faults'; faults: (Fault | undefined)[] }
  | { do: 'reads-fail'; times: number }
  | { do: 'hitch'; hitch: Hitch }
  /** Wakes the process that has been frozen longest. */
  | { do: 'thaw' }
  /** Slack delivers the last request again, and the queue its last jobs. */
  | { do: 'repeat' };

export interface Story {
  seed: number;
  setup: Setup;
  /** What the target holds at first, beyond its defaults. */
  start: { records: Record<string, Record<string, string>>; olderPayments: { id: string; amount: string }[] };
  steps: Step[];
}

/** A valid-looking account number, which no other request of the story has. */
export const ibanFor = (serial: number) => `DE8937040044${String(5_320_130_000 + serial * 7919)}`;

export const ROLES = ['viewer', 'editor', 'admin', 'none'];
export const AMOUNTS = ['500', '500', '700'];
export const MODES = ['full', 'quick'];
