import type { WebClient } from '@slack/web-api';
import { z } from 'zod';
import type { Attachment } from '../../cards/platform.ts';
import type { SlackSettings } from '../../config/config.ts';
import type { Unread } from '../../value/document.ts';
import type { Json } from '../../value/json.ts';
import { download, type FileHosts } from '../download.ts';
import { undelivered } from './undelivered.ts';

const DENIED: Unread = {
  code: 'forbidden',
  fix: 'give the Slack app the scope files:read, and install it to the workspace again.',
};

/** In a channel that is shared with another organisation, an event gives only the id. */
export const sharedFiles = z.array(z.object({ id: z.string(), name: z.string().optional() }));

/** Slack and GovSlack keep files on hosts beside their API's. Any other server keeps them itself. */
export function fileOrigins(apiUrl: string): string[] {
  const { origin, hostname } = new URL(apiUrl);
  const domain = /^(?:www\.|api\.)?(slack(?:-gov)?\.com)$/.exec(hostname)?.[1];
  return domain ? [`https://files.${domain}`, `https://files-origin.${domain}`] : [origin];
}

function causeOf(error: unknown): Unread {
  const { code, passing } = undelivered(error);
  if (code === 'file_not_found' || code === 'file_deleted') return { code: 'gone' };
  return passing ? { code: 'unavailable' } : DENIED;
}

export function slackAttachments(
  client: WebClient,
  settings: SlackSettings,
  attached: Json,
): Promise<Attachment[]> {
  const origins = fileOrigins(settings.apiUrl);
  const hosts: FileHosts = {
    headersFor: ({ origin }) =>
      origins.includes(origin) ? { authorization: `Bearer ${settings.botToken}` } : undefined,
    denied: DENIED,
  };
  const attachments = sharedFiles.parse(attached).map(async ({ id, name = id }): Promise<Attachment> => {
    try {
      const { file = {} } = await client.files.info({ file: id });
      // The address of a file from Google Drive or the like is whatever its sharer gave.
      const address = file.is_external ? '' : (file.url_private_download ?? '');
      return { name: file.name ?? name, fetch: (mostBytes) => download(address, hosts, mostBytes) };
    } catch (error) {
      return { name, fetch: async () => causeOf(error) };
    }
  });
  return Promise.all(attachments);
}
