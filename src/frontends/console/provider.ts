import * as oidc from 'openid-client';
import type { SignInSettings } from '../../config/console.ts';
import { fetchOutbound } from '../../core/value/outbound.ts';

const PROVIDER_LIMIT_SECONDS = 10;
const GOOGLE = 'https://accounts.google.com';

const providers = new WeakMap<SignInSettings, oidc.Configuration>();

function discover(settings: SignInSettings, authentication: oidc.ClientAuth): Promise<oidc.Configuration> {
  const issuer = new URL(settings.issuer);
  return oidc.discovery(issuer, settings.clientId, undefined, authentication, {
    timeout: PROVIDER_LIMIT_SECONDS,
    [oidc.customFetch]: fetchOutbound,
    // The config allows http only on this machine.
    execute: [
      oidc.enableNonRepudiationChecks,
      ...(issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : []),
    ],
  });
}

/** Found on first use, so that a provider which is down keeps nothing else from starting. */
export async function providerOf(settings: SignInSettings): Promise<oidc.Configuration> {
  const provider =
    providers.get(settings) ?? (await discover(settings, oidc.ClientSecretBasic(settings.clientSecret)));
  providers.set(settings, provider);
  return provider;
}

function refusesClient(thrown: unknown): boolean {
  const { status, error } = thrown as { status?: number; error?: string };
  return status === 401 || error === 'invalid_client';
}

/**
 * Trades a sign-in's code for tokens. The secret goes in HTTP Basic, as the standard prefers. Google and others list
 * that method but cannot read its encoding, so after a refusal the secret goes in the body, and from then on if that
 * works. A refused client has not used up the code.
 */
export async function redeemCode(
  settings: SignInSettings,
  returnedTo: URL,
  checks: oidc.AuthorizationCodeGrantChecks,
): ReturnType<typeof oidc.authorizationCodeGrant> {
  const provider = await providerOf(settings);
  try {
    return await oidc.authorizationCodeGrant(provider, returnedTo, checks);
  } catch (error) {
    const methods = provider.serverMetadata().token_endpoint_auth_methods_supported;
    if (!refusesClient(error) || !methods?.includes('client_secret_post')) throw error;
    const posting = await discover(settings, oidc.ClientSecretPost(settings.clientSecret));
    const tokens = await oidc.authorizationCodeGrant(posting, returnedTo, checks);
    providers.set(settings, posting);
    return tokens;
  }
}

/**
 * Asks the provider to have the person sign in again, and to say when they did. Google cannot be asked for the first,
 * and tells the second only through `claims`. Whatever was asked, only the token's `auth_time` makes a sign-in fresh.
 */
export function freshSignInParameters(metadata: oidc.ServerMetadata): Record<string, string> {
  const prompts = metadata['prompt_values_supported'];
  const promptsForLogin = Array.isArray(prompts) ? prompts.includes('login') : metadata.issuer !== GOOGLE;
  return promptsForLogin
    ? { max_age: '0', prompt: 'login' }
    : { max_age: '0', claims: JSON.stringify({ id_token: { auth_time: { essential: true } } }) };
}
