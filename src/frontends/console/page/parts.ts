import { html, nothing, type TemplateResult } from 'lit-html';
import { repeat } from 'lit-html/directives/repeat.js';
import type { Translated } from '../../../core/language/text.ts';
import { buttonView, cardView } from '../../web/page/card.ts';
import type {
  CardGroup,
  ListedCard,
  OperationListRow,
  SearchFilter,
  TimelineEntry,
} from '../page-protocol.ts';
import type { ConsolePageState } from './state.ts';

export function answerView(pageState: ConsolePageState, card: string): unknown {
  const answer = pageState.answers.get(card);
  if (!answer) return nothing;
  return html`<p class="answer" role="alert" data-tone=${answer.accepted ? 'good' : 'bad'}>
    <span class="text">${answer.text}</span>
  </p>`;
}

export function emptyView(text: string): TemplateResult {
  return html`<p class="empty">${text}</p>`;
}

export function cardsView(pageState: ConsolePageState, cards: readonly Translated<ListedCard>[]): unknown {
  return repeat(
    cards,
    ({ id }) => id,
    ({ id, card, more }) =>
      html`<div class="listed" id=${id} tabindex="-1">
        ${cardView(
          card,
          buttonView(pageState.pressing.has(id), (button) => pageState.press(id, button)),
        )}
        ${answerView(pageState, id)}
        ${more ? html`<a href=${pageState.address(more.path)}>${more.label}</a>` : nothing}
      </div>`,
  );
}

export function cardGroupView(
  pageState: ConsolePageState,
  { heading, cards, empty }: Translated<CardGroup>,
): TemplateResult {
  return html`<section class="column">
    <h2>${heading}</h2>
    ${cards.length > 0 ? cardsView(pageState, cards) : html`<p class="empty brief">${empty}</p>`}
  </section>`;
}

function filterView({ name, label, value, type, hint, choices }: SearchFilter): TemplateResult {
  const control = choices
    ? html`<select name=${name}>
        ${choices.map((choice) => html`<option value=${choice.value} ?selected=${choice.value === value}>${choice.label}</option>`)}
      </select>`
    : html`<input name=${name} type=${type ?? 'text'} value=${value} placeholder=${hint ?? nothing} />`;
  return html`<label><span>${label}</span>${control}</label>`;
}

export function filtersView(pageState: ConsolePageState, filters: readonly SearchFilter[]): TemplateResult {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const query = Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Record<string, string>;
    location.assign(pageState.address(location.pathname, query));
  };
  return html`<form class="filters" role="search" @submit=${submit}>
    ${filters.map(filterView)}<button class="primary">Search</button>
  </form>`;
}

export function nextView(
  pageState: ConsolePageState,
  next: Readonly<Record<string, string>> | undefined,
): unknown {
  return next
    ? html`<a class="next" href=${pageState.address(location.pathname, next)}>Next page</a>`
    : nothing;
}

export function rowsView(
  pageState: ConsolePageState,
  rows: readonly Translated<OperationListRow>[],
): TemplateResult {
  return html`<table class="rows">
    <thead>
      <tr>
        ${['Change', 'State', 'Asked by', 'Decided'].map((name) => html`<th scope="col">${name}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        ({ id, title, about, status, requester, time, decisions, decidedAt }) =>
          html`<tr>
            <td>
              <a class="text" href=${pageState.address(`/console/operations/${id}`)}>${title}</a
              ><small class="text">${about}</small>
            </td>
            <td><span class="pill" data-tone=${status.tone}>${status.label}</span></td>
            <td><span class="text">${requester}</span><small>${time}</small></td>
            <td><span class="text">${decisions.join('\n')}</span><small>${decidedAt}</small></td>
          </tr>`,
      )}
    </tbody>
  </table>`;
}

/** `when` stands beside the title. */
function entryView(
  { time, title, tone, detail, quote, record }: Translated<TimelineEntry>,
  when: string | undefined,
): TemplateResult {
  return html`<li data-tone=${tone}>
    <details>
      <summary>
        <b class="text">${title}</b>
        <small title=${time}>${when}</small>
        ${detail ? html`<span class="text">${detail}</span>` : nothing}
        ${quote ? html`<q class="text">${quote}</q>` : nothing}
      </summary>
      <dl>
        ${[{ label: 'Time', value: time }, ...record].map(
          ({ label, value }) =>
            html`<dt>${label}</dt>
              <dd class="text">${value}</dd>`,
        )}
      </dl>
    </details>
  </li>`;
}

export function timelineView(timeline: readonly Translated<TimelineEntry>[]): TemplateResult {
  return html`<section class="timeline" aria-labelledby="timeline">
    <h2 id="timeline">Timeline</h2>
    <small>From ${timeline[0]?.time}. Open a step for its record.</small>
    <ol>
      ${timeline.map((entry) => entryView(entry, entry.gap && `+${entry.gap}`))}
    </ol>
  </section>`;
}

export function historyView(history: readonly Translated<TimelineEntry>[]): TemplateResult {
  return html`<section class="column">
    <h2>History</h2>
    ${
      history.length > 0
        ? html`<div class="timeline">
            <ol>
              ${history.map((entry) => entryView(entry, entry.time))}
            </ol>
          </div>`
        : html`<p class="empty brief">Nothing has been stopped so far.</p>`
    }
  </section>`;
}
