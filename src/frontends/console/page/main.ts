import { html, nothing, render, type TemplateResult } from 'lit-html';
import type { Translated } from '../../../core/language/text.ts';
import { dialogView } from '../../web/page/form.ts';
import { mark, peopleView } from '../../web/page/people.ts';
import type { PageFrame, Screen } from '../page-protocol.ts';
import { iconView } from './icons.ts';
import { answerView } from './parts.ts';
import { actionView, screenView } from './screens.ts';
import { ConsolePageState } from './state.ts';

const REFRESH_EVERY_MS = 2500;
/** The screens on which people wait for something to move. */
const LIVE: readonly Translated<Screen>['kind'][] = ['cards', 'case', 'holds'];

const pageState = new ConsolePageState(JSON.parse(document.getElementById('data')?.textContent ?? ''), draw);

function sidebarView({ tenant, viewer, links, cast }: Translated<PageFrame>): TemplateResult {
  const here = location.pathname.replace(/\/$/, '').replace('/operations/', '/search/');
  const current = links.find(
    ({ path }) => path === here || path === here.replace(/(?<=^\/console\/\w+)\/.*/, ''),
  );
  const become = (as: string): void => {
    const query = Object.fromEntries(new URLSearchParams(location.search));
    location.assign(pageState.address(location.pathname, { ...query, as }));
  };
  return html`<header class="sidebar">
    <a class="skip" href="#main">Skip to the page</a>
    <div class="brand">${mark}<b>Countersign</b><small>${tenant}</small></div>
    <nav aria-label="Console">
      ${links.map(
        (link) =>
          html`<a href=${pageState.address(link.path)} aria-current=${link === current}
            >${iconView(link.path)}${link.label}${link.count ? html`<span class="count">${link.count}</span>` : nothing}</a
          >`,
      )}
      ${cast ? html`<a class="across" href=${pageState.address('/')}>Back to the chat</a>` : nothing}
    </nav>
    ${
      cast
        ? peopleView(cast.members, cast.current, become)
        : html`<div class="viewer">
            <span class="text">${viewer.name}<small>${viewer.groups.join(' · ')}</small></span>
            <button @click=${() => pageState.leaveBy('sign-out', {})}>Sign out</button>
          </div>`
    }
  </header>`;
}

function formView(): unknown {
  if (!pageState.open) return nothing;
  const { card, form, problem } = pageState.open;
  return dialogView({
    form,
    problem,
    busy: pageState.pressing.has(card),
    submit: (values) => pageState.press(card, form, values),
    close() {
      pageState.open = undefined;
      draw();
      pageState.keepFocusAt(card);
    },
  });
}

/** An answer stands under its card, and at the top if the card has gone. */
function strayAnswers(screen: Translated<Screen>): unknown {
  const groups = 'groups' in screen ? screen.groups : 'cards' in screen ? [screen] : [];
  const shown = groups.flatMap(({ cards }) => cards.map(({ id }) => id));
  return [...pageState.answers.keys()]
    .filter((card) => !shown.includes(card))
    .map((card) => answerView(pageState, card));
}

function draw(): void {
  const { frame, screen } = pageState.view;
  const stops = screen.kind === 'holds' ? [] : (frame?.stops ?? []);
  document.title = `${screen.title} · Countersign`;
  render(
    html`${frame ? sidebarView(frame) : nothing}
      <main id="main" tabindex="-1" class=${frame ? '' : 'gate'}>
        ${frame ? nothing : html`<div class="brand">${mark}<b>Countersign</b></div>`}
        <div class="heading">
          <div>
            <h1 class="text">${screen.title}</h1>
            ${screen.intro ? html`<p class="text">${screen.intro}</p>` : nothing}
          </div>
          ${actionView(pageState, screen)}
        </div>
        ${pageState.connected ? nothing : html`<p class="warning" role="alert">Not connected, so this may be out of date.</p>`}
        ${stops.map((stop) => html`<a class="answer" data-tone="bad" href=${pageState.address('/console/holds')}>${stop}</a>`)}
        ${strayAnswers(screen)} ${screenView(pageState, screen)}
      </main>
      ${formView()}`,
    document.body,
  );
  document.querySelector<HTMLDialogElement>('dialog:not([open])')?.showModal();
}

draw();
if (pageState.view.screen.kind === 'signing-in')
  void pageState.leaveBy('signed-in', { query: location.search });
setInterval(() => {
  if (!document.hidden && pageState.pressing.size === 0 && LIVE.includes(pageState.view.screen.kind))
    void pageState.refresh();
}, REFRESH_EVERY_MS);
