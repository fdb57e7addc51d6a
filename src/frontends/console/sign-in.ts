import type { Request, Response } from 'express';
import * as oidc from 'openid-client';
import { z } from 'zod';
import { recordForTenant } from '../../audit/tenant-event.ts';
import type { SignInSettings } from '../../config/console.ts';
import { inEnglish } from '../../core/language/translate.ts';
import { MINUTE, SECOND } from '../../core/value/duration.ts';
import type { Gateway } from '../../gateway/index.ts';
import { pressRefusalInWords } from '../../messages/wording/press-refusals.ts';
import { keepSignIn, type PendingSignIn, takeSignIn } from './pending-sign-ins.ts';
import { freshSignInParameters, providerOf, redeemCode } from './provider.ts';
import { closeSession, openSession, personWith, verifiedEmail } from './session.ts';
import { HttpRefusal } from './viewer.ts';

export const RETURN_PATH = '/console/signed-in';
/** How long after proving who they are a person may enrol a passkey. */
export const FRESH_FOR_MS = 5 * MINUTE;
/** Keeps the cookie that holds it under the 4 kB that browsers take. */
const PATH_CHARACTERS = 1500;

export const SignInStart = z.object({
  // Only a page of the console, so that a link cannot send a person elsewhere with our name on it.
  returnTo: z
    .string()
    .max(PATH_CHARACTERS)
    .regex(/^\/console(?:[/?][!-~]*)?$/)
    .catch('/console'),
  fresh: z.boolean().default(false),
});
export const SignInReturn = z.object({ query: z.string() });

/**
 * Logs a failed sign-in, and gives the refusal to show. The error's cause may hold tokens and claims, so only codes and
 * the error's sentence are logged. A failed connection, such as one to an untrusted certificate, has its code in the cause.
 */
function failed({ log }: Gateway, thrown: unknown): HttpRefusal {
  const { code, message, error, cause } = thrown as Error & {
    code?: string;
    error?: string;
    cause?: { code?: string };
  };
  log.warn({ code: code ?? cause?.code, why: message, answer: error }, 'a sign-in failed');
  return thrown instanceof oidc.AuthorizationResponseError
    ? new HttpRefusal(
        403,
        'Your identity provider did not sign you in. Try again, or ask an administrator for access.',
      )
    : new HttpRefusal(
        502,
        'The sign-in could not be confirmed with your identity provider. Try again. If it goes on, an administrator finds the cause in the log.',
      );
}

export interface SignInRequest {
  readonly gateway: Gateway;
  readonly settings: SignInSettings;
  readonly request: Request;
  readonly response: Response;
}

function returnUrl({ config }: Gateway): URL {
  return new URL(RETURN_PATH, config.console?.origin);
}

export async function beginSignIn(
  { gateway, settings, request, response }: SignInRequest,
  start: z.infer<typeof SignInStart>,
): Promise<{ go: string } | HttpRefusal> {
  const provider = await providerOf(settings).catch((error: unknown) => failed(gateway, error));
  if (provider instanceof HttpRefusal) return provider;
  const [state, nonce, verifier] = [oidc.randomState(), oidc.randomNonce(), oidc.randomPKCECodeVerifier()];
  keepSignIn(gateway, request, response, { ...start, state, nonce, verifier });
  const url = oidc.buildAuthorizationUrl(provider, {
    redirect_uri: returnUrl(gateway).href,
    scope: 'openid email',
    state,
    nonce,
    code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
    code_challenge_method: 'S256',
    ...(start.fresh && freshSignInParameters(provider.serverMetadata())),
  });
  return { go: url.href };
}

async function claimsOf(
  { gateway, settings }: SignInRequest,
  { state, nonce, verifier }: PendingSignIn,
  query: string,
): Promise<{ address: Record<string, unknown>; authTime: number | undefined }> {
  const provider = await providerOf(settings);
  const tokens = await redeemCode(settings, Object.assign(returnUrl(gateway), { search: query }), {
    expectedState: state,
    expectedNonce: nonce,
    pkceCodeVerifier: verifier,
  });
  const claims = tokens.claims();
  if (!claims) throw new Error('the provider sent no ID token');
  const complete = claims.email !== undefined && (claims.email_verified ?? claims.xms_edov) !== undefined;
  const address = complete ? claims : await oidc.fetchUserInfo(provider, tokens.access_token, claims.sub);
  return { address, authTime: claims.auth_time };
}

export async function finishSignIn(
  exchange: SignInRequest,
  { query }: z.infer<typeof SignInReturn>,
): Promise<{ go: string } | HttpRefusal> {
  const { gateway, settings, request, response } = exchange;
  const pending = takeSignIn(gateway, request, response, new URLSearchParams(query).get('state') ?? '');
  if (!pending)
    return new HttpRefusal(400, 'This sign-in took too long, or began in another browser. Sign in again.');
  const claims = await claimsOf(exchange, pending, query).catch((error: unknown) => failed(gateway, error));
  if (claims instanceof HttpRefusal) return claims;

  const email = verifiedEmail(claims.address);
  if (!email) {
    return new HttpRefusal(
      403,
      'Your identity provider did not vouch for your email address, which is how Countersign knows you. Ask an administrator.',
    );
  }
  const known = await gateway.directory.whoIs(email);
  const person = known && (await personWith(gateway, known.id, email));
  if (!person) {
    const suspended = gateway.holds.some(({ kind, subject }) => kind === 'person' && subject === known?.id);
    return new HttpRefusal(
      403,
      inEnglish(pressRefusalInWords({ code: 'no_rights', why: suspended ? 'suspended' : 'unlisted' })),
    );
  }

  // The provider's time is turned into an age first, since sessions go by the database's clock.
  const ageMs =
    claims.authTime === undefined ? undefined : Math.max(Date.now() - claims.authTime * SECOND, 0);
  if (pending.fresh && (ageMs ?? Infinity) > FRESH_FOR_MS) {
    return new HttpRefusal(
      403,
      ageMs === undefined
        ? 'Your identity provider did not confirm that you signed in just now. Ask an administrator to have it send auth_time, which Google calls "Session age claims".'
        : 'Your identity provider did not ask you to sign in just now. Sign out there, sign in again, and come back within five minutes.',
    );
  }
  await recordForTenant(gateway.db, {
    type: 'signed_in',
    details: { person: person.id, fresh: pending.fresh },
  });
  await closeSession(gateway, request);
  const provedAt = ageMs === undefined ? undefined : gateway.db.now() - ageMs;
  await openSession(gateway, response, { person: person.id, email, provedAt }, settings.sessionMs);
  return { go: pending.returnTo };
}
