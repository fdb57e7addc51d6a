import { html, nothing } from 'lit-html';
import type { Translated } from '../../../core/language/text.ts';
import { buttonView } from '../../web/page/card.ts';
import type { Screen } from '../page-protocol.ts';
import { overviewView, rangesView } from './charts.ts';
import {
  cardGroupView,
  cardsView,
  emptyView,
  filtersView,
  historyView,
  nextView,
  rowsView,
  timelineView,
} from './parts.ts';
import { type ConsolePageState, WHOLE_PAGE } from './state.ts';

/** What stands beside the screen's title. */
export function actionView(pageState: ConsolePageState, screen: Translated<Screen>): unknown {
  const busy = pageState.pressing.has(WHOLE_PAGE);
  const primary = (label: string, act: () => unknown): unknown =>
    html`<button class="primary" aria-disabled=${busy} @click=${act}>${label}</button>`;
  switch (screen.kind) {
    case 'overview':
      return rangesView(pageState, screen);
    case 'case':
    case 'results':
      return screen.downloads.map(
        ({ label, path, query }) =>
          html`<a class="download" href=${pageState.address(path, query)}>${label}</a>`,
      );
    case 'holds':
      return screen.stop
        ? buttonView(busy, (button) => pageState.press(WHOLE_PAGE, button))(screen.stop)
        : nothing;
    case 'agents':
      return buttonView(busy, (button) => pageState.press(WHOLE_PAGE, button))(screen.issue);
    case 'passkeys':
      return screen.fresh
        ? primary('Add a passkey', () => pageState.enrol())
        : primary('Sign in again to add one', () => pageState.signIn(true));
    case 'sign-in':
      return primary('Sign in', () => pageState.signIn(false));
    case 'signing-in':
      // Fresh, or the provider would hand back the same account without asking.
      return busy ? nothing : primary('Sign in again', () => pageState.signIn(true));
    default:
      return nothing;
  }
}

export function screenView(pageState: ConsolePageState, screen: Translated<Screen>): unknown {
  switch (screen.kind) {
    case 'cards':
      return html`<div class="column">
        ${screen.filters ? filtersView(pageState, screen.filters) : nothing}
        <h2 class="unseen">Cards</h2>
        ${screen.cards.length > 0 ? cardsView(pageState, screen.cards) : emptyView(screen.empty)}
        ${screen.remark ? html`<small>${screen.remark}</small>` : nothing} ${nextView(pageState, screen.next)}
      </div>`;
    case 'case':
      return html`<div class="case">
          <div class="column">
            <h2 class="unseen">Where it stands</h2>
            ${cardsView(pageState, screen.cards)}
          </div>
          ${timelineView(screen.timeline)}
        </div>
        ${
          screen.others.length > 0
            ? html`<h2>In the same conversation</h2>
                ${rowsView(pageState, screen.others)}`
            : nothing
        }`;
    case 'results':
      return [
        filtersView(pageState, screen.filters),
        screen.warning ? html`<p class="warning" role="status">${screen.warning}</p>` : nothing,
        screen.rows.length > 0 ? rowsView(pageState, screen.rows) : emptyView(screen.empty),
        nextView(pageState, screen.next),
      ];
    case 'overview':
      return overviewView(screen);
    case 'holds':
      return [
        screen.groups.map((group) => cardGroupView(pageState, group)),
        historyView(screen.history),
        nextView(pageState, screen.next),
      ];
    case 'agents':
    case 'passkeys':
      return screen.groups.map((group) => cardGroupView(pageState, group));
    default:
      return nothing;
  }
}
