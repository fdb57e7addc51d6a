// Checks the passkey signature (a WebAuthn assertion) that a rule with `stepUp` asks of a vote.
import type { Assertion, Vote } from '../../core/operation/approval.ts';
import type { Person } from '../../core/value/person.ts';
import { notePasskeyUse, type Passkey, spendChallenge } from '../../store/passkeys.ts';
import type { Gateway } from '../gateway.ts';
import { challengeOf, passkeysOf, relyingParty } from './passkeys.ts';

type SignedVote = Pick<Vote, 'person' | 'actionHash' | 'assertion'>;

/** The authenticator's new counter, if this person's passkey signed this action and the device verified its user. */
async function verifiedCounter(
  gateway: Gateway,
  { person, actionHash, assertion }: SignedVote,
  counterOf: (passkey: Passkey) => number,
): Promise<number | undefined> {
  const party = relyingParty(gateway);
  if (!assertion || !party) return undefined;
  const { passkey: id, nonce, ...response } = assertion;
  const passkey = (await passkeysOf(gateway, person)).find((each) => each.id === id);
  if (!passkey) return undefined;

  const { verifyAuthenticationResponse } = await import('@simplewebauthn/server');
  const publicKey = new Uint8Array(Buffer.from(passkey.publicKey, 'base64url'));
  // The library throws on most of what it finds wrong with an assertion.
  const checked = await verifyAuthenticationResponse({
    ...party,
    response: { id, rawId: id, type: 'public-key', clientExtensionResults: {}, response },
    credential: { id, publicKey, counter: counterOf(passkey) },
    expectedChallenge: challengeOf(person, actionHash, nonce),
    requireUserVerification: true,
  }).catch(() => undefined);
  return checked?.verified ? checked.authenticationInfo.newCounter : undefined;
}

/** Whether the vote carries an assertion over its own action, by a passkey that its giver still has. */
export async function hasValidAssertion(gateway: Gateway, vote: SignedVote): Promise<boolean> {
  // The counter was checked and stored when the vote was cast. Checking it again would take this assertion for a replay.
  return (await verifiedCounter(gateway, vote, () => 0)) !== undefined;
}

/** Spends the person's challenge, whatever comes of it. Returns the assertion to vote with, if it holds. */
export async function spendPasskeyChallenge(
  gateway: Gateway,
  person: Person,
  actionHash: string,
  signed: Omit<Assertion, 'nonce'>,
): Promise<Assertion | undefined> {
  const nonce = await spendChallenge(gateway.db, person.id);
  if (!nonce) return undefined;
  const assertion = { ...signed, nonce };
  const counter = await verifiedCounter(
    gateway,
    { person: person.id, actionHash, assertion },
    (passkey) => passkey.counter,
  );
  if (counter === undefined) return undefined;
  await notePasskeyUse(gateway.db, signed.passkey, counter);
  return assertion;
}
