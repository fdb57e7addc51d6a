import { html, type TemplateResult } from 'lit-html';
import { Client } from '../../chat/web/page/client.ts';
import { drawPage } from '../../chat/web/page/layout.ts';
import { avatarView } from '../../chat/web/page/thread.ts';
import type { Scene } from '../wire.ts';
import { examplesView, welcomeView } from './guide.ts';
import { systemsView } from './systems.ts';

let scene: Scene | undefined;
/** Kept in the address, so that two tabs can be two people and a reload changes nothing. */
let viewer = new URLSearchParams(location.search).get('as');

const client = new Client({
  address: (path) => (viewer ? `${path}?${new URLSearchParams({ as: viewer })}` : path),
  redraw() {
    if (!scene) return;
    const fresh = ![...client.posts.values()].some(({ channel }) => channel === client.channel);
    const home = client.channel === client.workspace.channels[0];
    const quiet = client.isDirect
      ? 'Only you see this conversation. Try “my requests” or “waiting for me”.'
      : 'Nothing here needs anyone yet.';
    drawPage(client, {
      sidebar: peopleView(viewer ?? scene.firstViewer),
      emptyChannel: home ? welcomeView(scene) : html`<p class="quiet">${quiet}</p>`,
      aboveComposer: examplesView(scene, fresh && home),
      aside: systemsView(client, scene.systems),
    });
  },
});
client.on<Scene>('demo', (next) => (scene = next));

function become(account: string): void {
  viewer = account;
  history.replaceState(null, '', client.host.address('/'));
  client.change(() => client.changeViewer());
}

function peopleView(current: string): TemplateResult {
  return html`<nav class="people" aria-label="Act as">
    <h2>Act as</h2>
    ${client.workspace.members.map(
      (member) =>
        html`<button aria-current=${member.account === current} @click=${() => become(member.account)}>
          ${avatarView(client, member)}
          <span>${member.name}<small>${member.groups.join(' · ')}</small></span>
        </button>`,
    )}
  </nav>`;
}
