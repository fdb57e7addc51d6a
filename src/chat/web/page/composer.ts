import { html, nothing, type TemplateResult } from 'lit-html';
import type { Draft } from '../wire.ts';
import type { Client } from './client.ts';

/** What each box last failed to send. Sent again unchanged, it keeps its id, in case it did arrive. */
const unsent = new WeakMap<HTMLTextAreaElement, Draft>();

export function whisperView(text: string | undefined): unknown {
  if (text === undefined) return nothing;
  return html`<p class="whisper" role="alert">
    <small>Only you can see this</small><span class="text">${text}</span>
  </p>`;
}

function sendOnEnter(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  (event.target as HTMLTextAreaElement).form?.requestSubmit();
}

/** The box for a new request in the channel, or for a reply in one thread. */
export function composerView(client: Client, label: string, thread?: string): TemplateResult {
  const { channel } = client;
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const box = (event.target as HTMLFormElement).elements.namedItem('text') as HTMLTextAreaElement;
    const text = box.value;
    if (!text.trim()) return;
    const earlier = unsent.get(box);
    const repeated = earlier?.text === text && earlier.channel === channel;
    const draft = repeated ? earlier : { id: crypto.randomUUID(), channel, thread, text };
    box.value = '';
    unsent.delete(box);
    if (await client.send(draft)) return;
    unsent.set(box, draft);
    box.value = text + box.value;
  };
  return html`${whisperView(client.whispers.get(thread ?? channel))}
    <form class=${thread ? 'composer reply' : 'composer'} @submit=${submit}>
      <textarea
        name="text"
        rows="1"
        aria-label=${label}
        placeholder=${label}
        @keydown=${sendOnEnter}
      ></textarea>
      <button class="primary">Send</button>
    </form>`;
}

function boxIn(selector: string): HTMLTextAreaElement | null {
  return document.querySelector(`${selector} textarea`);
}

/** Puts a request in the channel's box or the latest thread's, to be read, changed and sent. */
export function suggest(text: string, inThread = false): void {
  const box = (inThread && boxIn('.thread:last-of-type')) || boxIn('main > footer');
  if (!box) return;
  box.value = text;
  box.focus();
}
