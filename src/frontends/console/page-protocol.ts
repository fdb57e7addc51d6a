import type { Text } from '../../core/language/text.ts';
import type { Button, ButtonHandle, Card, FactRow, Tone } from '../../messages/card.ts';
import type { Member } from '../web/page-protocol.ts';

/** All that the server tells a page, which gets it translated. The page compiles this file too, so it imports nothing of Node's. */
export interface PageView {
  /** Absent until somebody is signed in. */
  readonly frame?: PageFrame | undefined;
  readonly screen: Screen;
}

export interface PageFrame {
  readonly tenant: string;
  readonly viewer: Pick<Member, 'name' | 'groups'>;
  readonly links: readonly {
    readonly path: string;
    readonly label: string;
    readonly count?: string | undefined;
  }[];
  /** The stops that are in force. */
  readonly stops: readonly Text[];
  /** In the demo: who one can be, and who one is. */
  readonly cast?: { readonly members: readonly Member[]; readonly current: string } | undefined;
}

export type Screen = { readonly title: Text; readonly intro?: Text | undefined } & (
  | NoticeScreen
  | SignInScreen
  | CardsScreen
  | CaseScreen
  | ResultsScreen
  | OverviewScreen
  | HoldsScreen
  | PasskeysScreen
  | AgentsScreen
);

export interface NoticeScreen {
  readonly kind: 'notice';
  readonly status: number;
}

export interface SignInScreen {
  /** `signing-in` is where the identity provider sends the browser back to. */
  readonly kind: 'sign-in' | 'signing-in';
}

export interface ListedCard {
  readonly id: string;
  readonly card: Card;
  /** The page that has more on it. */
  readonly more?: { readonly label: string; readonly path: string } | undefined;
}

/** The query of the next page, if there may be one. */
type Next = Readonly<Record<string, string>> | undefined;

export interface SearchFilter {
  readonly name: string;
  readonly label: string;
  readonly value: string;
  readonly type?: 'date' | undefined;
  readonly hint?: string | undefined;
  readonly choices?: readonly { readonly value: string; readonly label: string }[] | undefined;
}

export interface CardsScreen {
  readonly kind: 'cards';
  readonly cards: readonly ListedCard[];
  readonly empty: Text;
  readonly filters?: readonly SearchFilter[] | undefined;
  readonly remark?: string | undefined;
  readonly next?: Next;
}

export interface TimelineEntry {
  readonly time: Text;
  /** Since the moment before. */
  readonly gap: Text | undefined;
  readonly title: string;
  readonly tone: Tone;
  readonly detail?: Text | undefined;
  readonly quote?: string | undefined;
  /** The event's own ids and hashes. */
  readonly record: readonly FactRow[];
}

export interface OperationListRow {
  readonly id: string;
  readonly title: Text;
  readonly status: Card['status'];
  /** Its record or, if it has none, its tool. */
  readonly about: string;
  readonly requester: string;
  readonly time: Text;
  readonly decisions: readonly string[];
  readonly decidedAt: Text | undefined;
}

/** A link to a file, or to a page that is not one of the console's screens. */
export interface DownloadLink {
  readonly label: string;
  readonly path: string;
  readonly query?: Readonly<Record<string, string>> | undefined;
}

export interface CaseScreen {
  readonly kind: 'case';
  readonly cards: readonly ListedCard[];
  readonly timeline: readonly TimelineEntry[];
  /** The other operations of the same conversation. */
  readonly others: readonly OperationListRow[];
  readonly downloads: readonly DownloadLink[];
}

export interface ResultsScreen {
  readonly kind: 'results';
  readonly filters: readonly SearchFilter[];
  readonly rows: readonly OperationListRow[];
  readonly empty: Text;
  /** Why the rows may not be all. */
  readonly warning?: string | undefined;
  readonly downloads: readonly DownloadLink[];
  readonly next: Next;
}

export interface Chart {
  readonly title: string;
  /** The figure for the whole range, and what it is made of. */
  readonly figure: string;
  readonly caption: string;
  readonly series: readonly { readonly label: string; readonly tone: Tone }[];
  /** `shares` has one for each series, as a part of the chart's height. */
  readonly bars: readonly {
    readonly period: string;
    readonly text: string;
    readonly shares: readonly number[];
  }[];
  readonly top: string;
}

/** A table whose rows each end in a bar. */
export interface Ranking {
  readonly title: string;
  readonly caption: string;
  readonly tone: Tone;
  readonly columns: readonly string[];
  readonly rows: readonly { readonly cells: readonly string[]; readonly share: number }[];
}

export interface OverviewScreen {
  readonly kind: 'overview';
  readonly ranges: readonly { readonly name: string; readonly label: string; readonly current: boolean }[];
  readonly charts: readonly Chart[];
  readonly rankings: readonly Ranking[];
}

export interface CardGroup {
  readonly heading: string;
  readonly cards: readonly ListedCard[];
  readonly empty: Text;
}

export interface HoldsScreen {
  readonly kind: 'holds';
  readonly stop: Button | undefined;
  readonly groups: readonly CardGroup[];
  /** Who placed and lifted holds, newest first. */
  readonly history: readonly TimelineEntry[];
  readonly next: Next;
}

export interface PasskeysScreen {
  readonly kind: 'passkeys';
  /** Whether the sign-in is recent enough to enrol one. */
  readonly fresh: boolean;
  readonly groups: readonly CardGroup[];
}

export interface AgentsScreen {
  readonly kind: 'agents';
  readonly issue: Button;
  readonly groups: readonly CardGroup[];
}

export interface ConsolePress extends ButtonHandle {
  readonly values?: Readonly<Record<string, string>> | undefined;
}

/** The verb of a button that has the browser ask for a passkey, and then presses `approve` with its answer. */
export type PasskeyVerb = 'approve-by-passkey';
