// The sections `callers` and `personalAgents`, which say what may ask through the HTTP API and MCP.
import { z } from 'zod';
import { ConfigPath } from '../core/value/config-path.ts';
import { DAY, type Rate } from '../core/value/duration.ts';
import { suggestion } from '../core/value/nearest.ts';
import { EVERYONE } from '../core/value/person.ts';
import { duration } from '../tools/duration-schema.ts';
import { type CallerOidc, callerOidc, signInAddress } from './caller-oidc.ts';
import type { ConsoleSettings } from './console.ts';
import type { ConfigDirectory } from './directory.ts';
import { name, names, optional, text } from './fields.ts';
import { type MistakeList, validEntries } from './mistake-list.ts';
import { requestLimit } from './settings.ts';

/** In characters. */
const SHORTEST_TOKEN = 16;
const DEFAULT_TOKEN_LIFETIME_MS = 30 * DAY;

export interface CallerEntry {
  readonly name: string;
  /** A key of `people`. */
  readonly owner: string;
  readonly groups: readonly string[];
  /** A key of `channels`. */
  readonly channel: string;
  readonly requestLimit?: Rate | undefined;
  readonly token?: string | undefined;
  readonly oidc?: CallerOidc | undefined;
}

export interface AgentOAuth {
  readonly issuer: string;
  readonly audiences: readonly string[];
  readonly scopes: readonly string[];
  /** The claim that has the person's address. Without it, `email` must come with `email_verified`. */
  readonly emailClaim: string | undefined;
  /** Names for cards, by client id. If there are any, no other client is let in. */
  readonly clients: Readonly<Record<string, string>>;
}

export interface PersonalAgentSettings {
  /** A key of `channels`. Without it, approvers get direct messages. */
  readonly channel: string | undefined;
  readonly tokensLastMs: number;
  readonly oauth: AgentOAuth | undefined;
}

export function callerEntry(folder: string): z.ZodType<Omit<CallerEntry, 'name'> & { name?: string }> {
  return z.strictObject({
    name: optional(text),
    owner: name,
    groups: names.refine(
      (groups) => !groups.includes(EVERYONE),
      `\`${EVERYONE}\` means the people of the company. Give the caller a group of its own, and name that in an \`allow\` rule.`,
    ),
    channel: name,
    requestLimit: optional(requestLimit),
    token: text
      .min(
        SHORTEST_TOKEN,
        `A token needs ${SHORTEST_TOKEN} characters or more. Make one with: openssl rand -hex 32`,
      )
      .regex(/^[\x21-\x7e]*$/, 'A token travels in a header, so it has no spaces and only ASCII characters.')
      .optional(),
    oidc: callerOidc(folder).optional(),
  });
}

export const personalAgentsEntry = z.strictObject({
  channel: name.optional(),
  tokensLast: optional(duration),
  oauth: z
    .strictObject({
      issuer: signInAddress.optional(),
      audience: z.union([text, z.array(text).min(1)]).optional(),
      scopes: z.array(z.string().regex(/^[\x21\x23-\x5b\x5d-\x7e]+$/)).default([]),
      emailClaim: text.optional(),
      clients: z.record(z.string(), text).default({}),
    })
    .optional(),
});

export function readCallers(
  entries: ReadonlyMap<string, unknown>,
  folder: string,
  directory: ConfigDirectory,
  mistakeList: MistakeList,
): Map<string, CallerEntry> {
  const schema = callerEntry(folder);
  const keysByToken = new Map<string, string>();
  // Taken from every entry, so that one with a mistake or an unset token makes no rule look wrong.
  for (const entry of entries.values())
    for (const group of z.object({ groups: names }).safeParse(entry).data?.groups ?? [])
      directory.callerGroups.add(group);

  return validEntries(
    mistakeList.each('callers', entries, (key, entry, configPath): CallerEntry => {
      const caller = configPath.parse(schema, entry);
      if ((caller.token === undefined) === (caller.oidc === undefined))
        configPath.fail('Say how the caller proves who it is: give it either `token` or `oidc`.');
      if (directory.members && !directory.people.has(caller.owner)) {
        const fix = suggestion(caller.owner, directory.people.keys(), 'Give a key of `people`.');
        configPath.at('owner').fail(`There is no person \`${caller.owner}\`. ${fix}`);
      }
      const twin = caller.token && keysByToken.get(caller.token);
      if (twin) configPath.at('token').fail(`\`${twin}\` has the same token. Give each caller its own.`);
      if (caller.token) keysByToken.set(caller.token, key);
      directory.checkChannel(caller.channel, configPath.at('channel'));
      return { ...caller, name: caller.name ?? key };
    }),
  );
}

export function personalAgentSettings(
  { channel, tokensLast, oauth }: z.infer<typeof personalAgentsEntry>,
  site: ConsoleSettings | undefined,
  directory: ConfigDirectory,
): PersonalAgentSettings {
  if (channel) directory.checkChannel(channel, new ConfigPath(['personalAgents', 'channel']));
  const issuer = oauth?.issuer ?? site?.signIn?.issuer;
  return {
    channel,
    tokensLastMs: tokensLast ?? DEFAULT_TOKEN_LIFETIME_MS,
    oauth:
      oauth && site && issuer
        ? {
            issuer,
            audiences: [oauth.audience ?? `${site.origin}/mcp`].flat(),
            scopes: oauth.scopes,
            emailClaim: oauth.emailClaim,
            clients: oauth.clients,
          }
        : undefined,
  };
}
