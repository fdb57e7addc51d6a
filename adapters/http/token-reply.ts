import type { z } from 'zod';
import { concat } from '../../src/core/language/text.ts';
import type { HttpReply } from '../../src/core/value/http-exchange.ts';
import type { NoReply } from './connections.ts';
import { faultOf, isPassing, isSuccess, jsonOf } from './reply.ts';

interface TokenRequest {
  /** Who was asked, in words for an error. */
  readonly issuer: string;
  /** The signed JWT that was sent. It is a credential for some minutes, and an error may quote it. */
  readonly assertion?: string | undefined;
  /** What to do about each status. */
  readonly fixes?: Readonly<Record<number, string>>;
}

/** What a reply on the way to a token holds. Whatever went wrong, the call that needed the token has not started. */
export function readTokenReply<Body extends object>(
  reply: HttpReply | NoReply,
  shape: z.ZodType<Body>,
  { issuer, assertion, fixes }: TokenRequest,
): Body | NoReply {
  const lead = `No access token came from ${issuer}`;
  if ('fault' in reply) {
    const message = concat`${lead}. ${reply.fault.message}`;
    return { ...reply, started: false, fault: { code: `token_${reply.fault.code}`, message } };
  }
  if (!isSuccess(reply)) {
    const { status } = reply;
    const text = assertion ? reply.text.replaceAll(assertion, '[secret]') : reply.text;
    const fault = faultOf({ ...reply, text }, `token_${status}`, `${lead}, which answered ${status}`);
    const message = fixes?.[status] ? concat`${fault.message} (${fixes[status]})` : fault.message;
    return { fault: { ...fault, message }, started: false, passing: isPassing(reply) };
  }
  // Not quoted: it may hold a token that is not yet known as a secret.
  const message = `The reply from ${issuer} holds no access token. Check its address.`;
  return (
    shape.safeParse(jsonOf(reply)).data ?? {
      fault: { code: 'token_missing', message },
      started: false,
      passing: false,
    }
  );
}
