import { html, type TemplateResult } from 'lit-html';

/** Strokes on a grid of 16, by the last part of a page's path. */
const STROKES: Readonly<Record<string, string>> = {
  console: 'M2 9l2-6h8l2 6v4H2zM2 9h3.5l1 1.5h3l1-1.5H14',
  reconciliation: 'M2.5 5.5h10L10 3M13.5 10.5h-10L6 13',
  upcoming: 'M8 2a6 6 0 100 12A6 6 0 008 2zM8 4.5V8l2.5 1.5',
  search: 'M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.5 10.5l3 3',
  overview: 'M3 13.5v-4M8 13.5v-11M13 13.5v-7',
  rules: 'M3.5 2h9v12h-9zM6 5.5h4M6 8h4M6 10.5h2',
  holds: 'M5.5 2h5L14 5.5v5L10.5 14h-5L2 10.5v-5zM5.5 8h5',
  agents: 'M2.5 3.5h11v9h-11zM5 6.5L7 8 5 9.5M8.5 10H11',
  passkeys: 'M5 8a3 3 0 100 6 3 3 0 000-6zM7.2 8.8L13.5 2.5M11 5l2 2',
};

export function iconView(path: string): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d=${STROKES[path.split('/').at(-1) ?? ''] ?? ''} />
  </svg>`;
}
