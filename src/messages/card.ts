import type { Text } from '../core/language/text.ts';
import type { Picker } from '../core/value/picker.ts';

/**
 * A chat message in a form that belongs to no platform. Its texts are translated on delivery. Every string is plain text,
 * whoever wrote it: a platform must show it literally and whole. Only a `link` section may become a link, and only
 * `notify` may mention somebody.
 */
export type Message = Note | Card;

export interface Note {
  readonly kind: 'note';
  readonly text: Text;
  /** Small print under the text. */
  readonly footnote?: Text | undefined;
  readonly buttons?: readonly Button[] | undefined;
  /** Accounts to mention. */
  readonly notify?: readonly string[] | undefined;
}

export type Tone = 'waiting' | 'working' | 'good' | 'bad' | 'unknown' | 'closed';

export interface Card {
  readonly kind: 'card';
  readonly title: Text;
  readonly status: { readonly label: Text; readonly tone: Tone; readonly detail?: Text | undefined };
  readonly sections: readonly Section[];
  readonly buttons: readonly Button[];
  readonly footnote: Text;
  readonly notify?: readonly string[] | undefined;
}

export type Section =
  | { readonly kind: 'changes'; readonly heading: Text; readonly rows: readonly ChangeRow[] }
  | { readonly kind: 'quote'; readonly heading: Text; readonly text: Text }
  | { readonly kind: 'facts'; readonly heading?: Text | undefined; readonly rows: readonly FactRow[] }
  /** One entry of a list. */
  | { readonly kind: 'item'; readonly heading: Text; readonly text: Text; readonly button?: Button }
  | { readonly kind: 'warning'; readonly text: Text }
  | { readonly kind: 'link'; readonly label: Text; readonly url: string };

export interface ChangeRow {
  readonly label: Text;
  readonly from?: Text | undefined;
  readonly to: Text;
}

export interface FactRow {
  readonly label: Text;
  readonly value: Text;
}

/** All that a button or form carries. Everything else comes from stored state. */
export interface ButtonHandle {
  /** Lower-case letters and hyphens. */
  readonly verb: string;
  readonly id: string;
  readonly hash: string;
}

export interface Button extends ButtonHandle {
  readonly label: Text;
  readonly style?: 'primary' | 'danger' | undefined;
}

/** Shown to one person after a press. Submitting it is another press of its handle, with values. */
export interface Form extends ButtonHandle {
  /** At most 24 characters, as is `submit`. */
  readonly title: Text;
  readonly intro: Text;
  /** Shown whole below the intro. It has no buttons. */
  readonly card?: Card | undefined;
  readonly fields: readonly FormField[];
  readonly submit: Text;
}

export interface FormField {
  readonly name: string;
  readonly label: Text;
  readonly optional: boolean;
  readonly value?: string | undefined;
  readonly multiline?: boolean | undefined;
  readonly choices?: readonly string[] | undefined;
  readonly picker?: Picker | undefined;
  /** Small print under the box. */
  readonly hint?: Text | undefined;
}

/** The value of the entry with which an optional menu is emptied again. Slack and Teams take no entry without a value. */
export const NO_CHOICE = 'countersign:none';

/**
 * Who reads one copy of an operation's card, which decides what that copy shows.
 * - `thread`: everyone in the request's thread. Approvers vote on it, unless a rule names a channel for that.
 * - `requester`: the requester alone, in a direct message that no approver sees.
 * - `approvers`: everyone in the channel that a rule names, including people who may not approve.
 * - `one-approver`: one person who may approve, in private. Only this copy shows sensitive values.
 */
export type Audience = 'thread' | 'requester' | 'approvers' | 'one-approver';
