import { FileHost, type SharedFile } from '../files.ts';
import { isChannel } from './chats.ts';
import { entraId, refuse, teamsChannel } from './tenant.ts';

export const TEAM = teamsChannel('the-team');
const GROUP = entraId('the team');

const folderOf = (channel: string) =>
  `https://acme.sharepoint.example/sites/team/Shared Documents/${channel.slice(3, -13)}`;

/** Where Teams keeps files, and the Graph calls that lead from a channel's message to them. */
export class Drive {
  readonly host = new FileHost();
  #attachments = new Map<string, object[]>();
  #addresses = new Map<string, string>();

  /** Returns what the activity says of the files, which in a channel is nothing. */
  share(
    base: string,
    { channel, thread, id }: { channel: string; thread?: string; id: string },
    files: SharedFile[] = [],
  ) {
    if (!isChannel(channel)) {
      return files.map((file) => ({
        contentType: 'application/vnd.microsoft.teams.file.download.info',
        name: file.name,
        content: { downloadUrl: this.host.put(base, file) },
      }));
    }
    const references = files.map(({ name, content, url }) => {
      this.#addresses.set(`${channel}:/${name}:`, this.host.put(base, { name, content }));
      return { contentType: 'reference', name, contentUrl: url ?? `${folderOf(channel)}/${name}` };
    });
    this.#attachments.set(
      `${channel}/messages/${thread}${id === thread ? '' : `/replies/${id}`}`,
      references,
    );
    return [];
  }

  team(id: string) {
    return id === TEAM ? { id, aadGroupId: GROUP } : refuse(404, 'NotFound');
  }

  /** A URL is a redirect. */
  graph([kind, owner, , item = '', ...rest]: string[]): object {
    if (kind === 'drives')
      return new URL(this.#addresses.get(`${item}/${rest[0]}`) ?? refuse(404, 'itemNotFound'));
    if (owner !== GROUP) refuse(404, 'NotFound');
    if (rest[0] === 'filesFolder')
      return { id: item, webUrl: encodeURI(folderOf(item)), parentReference: { driveId: 'b!drive' } };
    return { attachments: this.#attachments.get([item, ...rest].join('/')) ?? refuse(404, 'NotFound') };
  }
}
