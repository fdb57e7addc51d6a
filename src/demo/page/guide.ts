import { html, nothing, type TemplateResult } from 'lit-html';
import { suggest } from '../../chat/web/page/composer.ts';
import type { Scene } from '../wire.ts';

export function welcomeView({ examples }: Scene): TemplateResult {
  return html`<div class="welcome">
    <h2>Ask for a change. Approve it. Watch it land once.</h2>
    <ol>
      <li>Pick a request below and send it.</li>
      <li>Act as someone who may approve it, and press <b>Approve</b>.</li>
      <li>Ask for another, but first switch on <b>Lose the next reply</b> for its system.</li>
    </ol>
    <div role="group" aria-label="Examples">
      ${examples.map(
        ({ label, hint, text, inThread }) =>
          html`<button @click=${() => suggest(text, inThread)}>${label}<small>${hint}</small></button>`,
      )}
    </div>
  </div>`;
}

/** `welcomed` says that the examples are on the page already. */
export function examplesView({ examples, model }: Scene, welcomed: boolean): TemplateResult {
  const chips = html`<div class="examples" role="group" aria-label="Examples">
    ${examples.map(
      ({ label, hint, text, inThread }) =>
        html`<button title=${hint} @click=${() => suggest(text, inThread)}>${label}</button>`,
    )}
  </div>`;
  const language = model
    ? html`Write in plain language: ${model} proposes, and policy and people decide.`
    : html`No model is set, so only typed commands work. Start with <code>OPENAI_API_KEY</code> for plain
        language.`;
  return html`${welcomed ? nothing : chips}<small>${language}</small>`;
}
