import { parse } from 'cookie';
import type { CookieOptions, Request, Response } from 'express';
import { isSigned, signature } from '../../core/operation/signature.ts';
import { newToken } from '../../core/value/id.ts';
import { canonicalJson, parseOwn } from '../../core/value/json.ts';
import { keysOf } from '../../core/value/keys.ts';
import type { Person } from '../../core/value/person.ts';
import type { Gateway } from '../../gateway/index.ts';
import { addSession, endSession, hasSession } from '../../store/sessions.ts';
import type { Authentication } from './viewer.ts';

/** A value that the browser keeps and cannot alter. Any process with the key can read it. */
export class SealedCookie<Value extends object> {
  constructor(private readonly purpose: string) {}

  write(gateway: Gateway, response: Response, value: Value, lastsMs: number): void {
    const text = Buffer.from(canonicalJson([gateway.db.now() + lastsMs, value])).toString('base64url');
    const { name, options } = this.#terms(gateway);
    response.cookie(name, `${text}.${signature(gateway.key, this.#statement(gateway, text))}`, {
      ...options,
      maxAge: lastsMs,
    });
  }

  read(gateway: Gateway, request: Request): Value | undefined {
    const [text = '', mac = ''] =
      parse(request.headers.cookie ?? '')[this.#terms(gateway).name]?.split('.') ?? [];
    if (!isSigned(keysOf(gateway), this.#statement(gateway, text), mac)) return undefined;
    const [expiresAt, value] = parseOwn<[number, Value]>(Buffer.from(text, 'base64url').toString());
    return expiresAt > gateway.db.now() ? value : undefined;
  }

  clear(gateway: Gateway, response: Response): void {
    const { name, options } = this.#terms(gateway);
    response.clearCookie(name, options);
  }

  #statement({ db }: Gateway, text: string): [string, ...string[]] {
    return ['cookie', this.purpose, db.tenant, text];
  }

  /** Lax, so that a link on a card arrives signed in. The prefix keeps a sibling host from planting one. */
  #terms({ config }: Gateway): { name: string; options: CookieOptions } {
    const secure = config.console?.origin.startsWith('https:');
    return {
      name: `${secure ? '__Host-' : ''}countersign-${this.purpose}`,
      options: { httpOnly: true, sameSite: 'lax', secure },
    };
  }
}

interface Session {
  readonly id: string;
  readonly person: string;
  readonly email: string;
  readonly provedAt: number | undefined;
}

const SESSION = new SealedCookie<Session>('session');

/** Entra ID and Amazon Cognito send their yes as text at times. */
const VERIFIED: readonly unknown[] = [true, 'true', 1, '1'];

/** Entra ID has `xms_edov` in place of `email_verified`. */
export function verifiedEmail({
  email,
  email_verified,
  xms_edov,
}: Record<string, unknown>): string | undefined {
  if (!VERIFIED.includes(email_verified ?? xms_edov) || typeof email !== 'string') return undefined;
  // The Kelvin sign, for one, would turn into another person's k.
  return email === email.normalize('NFKC') ? email.toLowerCase() : undefined;
}

/** The person with this id, if they have rights now and the address is still theirs. */
export async function personWith(
  { directory }: Gateway,
  id: string,
  email: string,
): Promise<Person | undefined> {
  const person = await directory.person(id);
  return person?.email?.toLowerCase() === email ? person : undefined;
}

export async function closeSession(gateway: Gateway, request: Request): Promise<void> {
  const session = SESSION.read(gateway, request);
  if (session) await endSession(gateway.db, session.id);
}

export async function openSession(
  gateway: Gateway,
  response: Response,
  holder: Omit<Session, 'id'>,
  lastsMs: number,
): Promise<void> {
  const id = newToken();
  await addSession(gateway.db, id, holder.person, gateway.db.now() + lastsMs);
  SESSION.write(gateway, response, { ...holder, id }, lastsMs);
}

export const bySession: Authentication = {
  async admit(gateway, request) {
    const session = SESSION.read(gateway, request);
    if (!session || !(await hasSession(gateway.db, session.id))) return undefined;
    const person = await personWith(gateway, session.person, session.email);
    return person && { person, provedAt: session.provedAt };
  },
  originFor: ({ config }) => config.console?.origin,
};
