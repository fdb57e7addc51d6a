import type { SourceFlags } from '../sources/origin.ts';
import type { Json, JsonObject } from '../value/json.ts';
import type { LocalTime } from '../value/local-time.ts';
import type { PersonDetails } from '../value/person.ts';
import type { Path } from './references.ts';

/** The values that an expression can name. Which of them exist depends on the step. */
export interface Scope {
  readonly input: JsonObject;
  readonly requester?: PersonDetails & {
    readonly id: string;
    readonly email: string | null;
    readonly groups: readonly string[];
  };
  /** The program that asks. `kind` is `none` for a person in chat, and what does not apply is empty. */
  readonly caller?: {
    readonly kind: 'none' | 'listed' | 'personal';
    readonly id: string;
    readonly startedBy: readonly string[];
    readonly claims: Readonly<Record<string, string>>;
  };
  readonly operation?: { readonly id: string };
  readonly current?: Json;
  readonly related?: JsonObject;
  /** `status`, `headers` (lower-case names) and `body`. */
  readonly response?: JsonObject;
  readonly result?: Json;
  readonly after?: Json;
  readonly found?: Json;
  /** Where the request was made. `name` is the config's, or empty. */
  readonly channel?: {
    readonly id: string;
    readonly name: string;
    readonly platform: string;
    readonly direct: boolean;
  };
  /** The name of the plan that this is a step of, or empty. */
  readonly plan?: string | undefined;
  readonly time?: LocalTime;
  /** When the write was sent or, until then, when it would be. Expressions see it as a timestamp. */
  readonly sentAt?: string | undefined;
  /** By name: `total`, `count` and `people`. */
  readonly history?: JsonObject;
  /** Whether the model flagged a risk. */
  readonly risk?: { readonly flagged: boolean };
  /** Whether a model took a value from a file or from someone else, or no source was found for one. */
  readonly sources?: SourceFlags;
  /** In a plan: what earlier steps came to, by id, and a batch's current item. */
  readonly steps?: JsonObject;
  readonly item?: Json;
}

export type InputType = 'string' | 'integer' | 'number' | 'boolean' | 'array' | 'object' | 'person';

/** What an expression at one place in the config may name; anything else is a config mistake. */
export interface Vocabulary {
  readonly names: readonly (keyof Scope | 'version')[];
  /** `sentAt` stands for a time that is filled in after approval. */
  readonly hasTimeSlots?: true;
  /** The declared inputs. Left out where they are not known, and `input` is then unchecked. */
  readonly inputs?: Readonly<Record<string, { readonly type: InputType; readonly optional: boolean }>>;
  /** The names under `related`. Left out where they are not known. */
  readonly related?: readonly string[];
  /** The names under `history`. */
  readonly history?: readonly string[];
  /** The ids of a plan's earlier steps. */
  readonly steps?: readonly string[];
  /** Where given, each expression that is compiled adds what it picks. */
  readonly picked?: Path[];
  /** Where given, each expression that is compiled adds its footprint. Code that reads the scope adds its own. */
  readonly footprint?: Path[];
}

/**
 * What `{{ version }}` renders as. It is known by identity and never by shape, so no input can pose as it.
 * The gateway replaces it with the version before an adapter is asked to send.
 */
export const VERSION_SLOT: JsonObject = Object.freeze({ slot: 'version' });
