import { html, nothing, svg, type TemplateResult } from 'lit-html';
import type { Chart, OverviewScreen, Ranking } from '../page-protocol.ts';
import type { ConsolePageState } from './state.ts';

/** Of a period's width. */
const BAR_SHARE = 0.7;

/** Sizes are attributes, since the content policy allows no inline style. */
const percent = (share: number): string => `${(share * 100).toFixed(2)}%`;

function barView(
  { series, bars }: Chart,
  { period, text, shares }: Chart['bars'][number],
  index: number,
): unknown {
  const width = 1 / bars.length;
  let height = 0;
  const stack = shares.map((share, at) => {
    height += share;
    return share === 0
      ? nothing
      : svg`<rect data-tone=${series[at]?.tone ?? ''} x=${percent((index + (1 - BAR_SHARE) / 2) * width)}
          width=${percent(width * BAR_SHARE)} y=${percent(1 - height)} height=${percent(share)} rx="1.5" />`;
  });
  return svg`<g><title>${`${period}. ${text}`}</title>
    <rect class="lane" x=${percent(index * width)} width=${percent(width)} height="100%" />${stack}</g>`;
}

function chartView(chart: Chart): TemplateResult {
  const { title, figure, caption, series, bars, top } = chart;
  return html`<section class="panel" aria-label=${title}>
    <h2>${title}</h2>
    <p class="figure"><b>${figure}</b> <small>${caption}</small></p>
    <small class="top">${top}</small>
    <svg class="chart" aria-hidden="true">${bars.map((bar, index) => barView(chart, bar, index))}</svg>
    <p class="axis"><small>${bars[0]?.period}</small><small>${bars.at(-1)?.period}</small></p>
    <details>
      <summary title="Show the values">
        ${series.map(({ label, tone }) => html`<small class="key" data-tone=${tone}>${label}</small>`)}
      </summary>
      <dl>
        ${bars.map(
          ({ period, text }) =>
            html`<dt>${period}</dt>
              <dd>${text}</dd>`,
        )}
      </dl>
    </details>
  </section>`;
}

function rankingView({ title, caption, tone, columns, rows }: Ranking): TemplateResult {
  return html`<section class="panel" aria-label=${title}>
    <h2>${title}</h2>
    <small>${rows.length > 0 ? caption : 'Nothing was sent in this time.'}</small>
    <table class="ranking" ?hidden=${rows.length === 0}>
      <thead>
        <tr>
          ${columns.map((name) => html`<th scope="col">${name}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          ({ cells: [name, ...cells], share }) =>
            html`<tr>
              <th scope="row">
                ${name}
                <svg aria-hidden="true">
                  <rect data-tone=${tone} width=${percent(share)} height="100%" rx="2" />
                </svg>
              </th>
              ${cells.map((cell) => html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </section>`;
}

export function rangesView(pageState: ConsolePageState, { ranges }: OverviewScreen): TemplateResult {
  return html`<nav class="ranges" aria-label="Range">
    ${ranges.map(
      ({ name, label, current }) =>
        html`<a href=${pageState.address(location.pathname, { range: name })} aria-current=${current}
          >${label}</a
        >`,
    )}
  </nav>`;
}

export function overviewView({ charts, rankings }: OverviewScreen): TemplateResult {
  return html`<div class="panels">${charts.map(chartView)}</div>
    <div class="panels wide">${rankings.map(rankingView)}</div>`;
}
