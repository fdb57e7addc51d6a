import { createPrivateKey, type JsonWebKey, type KeyObject } from 'node:crypto';
import { z } from 'zod';

/** RFC 7518 asks for this much, and so do the vendors. */
const FEWEST_RSA_BITS = 2048;
const ALGORITHM_OF_CURVE: Readonly<Record<string, string>> = {
  prime256v1: 'ES256',
  secp384r1: 'ES384',
  secp521r1: 'ES512',
};

export interface PrivateKey {
  readonly key: KeyObject;
  /** How a JWT is signed with it. */
  readonly algorithm: string;
  /** The name that its file gives it. */
  readonly keyId: string | undefined;
  /** The service account that its file belongs to. */
  readonly account: string | undefined;
  /** The key as it was given, and its secret number as a JWK writes it. */
  readonly secrets: readonly string[];
}

/** A JWK, or the file that Google gives for a service account. */
const keyFile = z.looseObject({
  kid: z.string().optional(),
  private_key: z.string().optional(),
  private_key_id: z.string().optional(),
  client_email: z.string().optional(),
});

function algorithmOf({
  asymmetricKeyType: type,
  asymmetricKeyDetails: details,
}: KeyObject): string | undefined {
  if (type === 'rsa') return (details?.modulusLength ?? 0) >= FEWEST_RSA_BITS ? 'RS256' : undefined;
  return type === 'ed25519' ? 'EdDSA' : ALGORITHM_OF_CURVE[details?.namedCurve ?? ''];
}

function parse(text: string): Omit<PrivateKey, 'algorithm'> {
  const file = text.startsWith('{') ? keyFile.parse(JSON.parse(text)) : undefined;
  // A variable often holds the lines of a PEM file joined by `\n`.
  const pem = file ? file.private_key : text.replaceAll('\\n', '\n');
  const key = createPrivateKey(pem ?? { key: file as JsonWebKey, format: 'jwk' });
  return {
    key,
    keyId: file?.kid ?? file?.private_key_id,
    account: file?.client_email,
    secrets: [text, pem, key.export({ format: 'jwk' }).d].filter((secret) => secret !== undefined),
  };
}

/** The key in a PEM, JWK or service account file, or what is wrong with it. The parsers' errors quote the key, so none is passed on. */
export function privateKeyIn(text: string): PrivateKey | { readonly mistake: string } {
  if (/^(-----BEGIN |Proc-Type: 4,)ENCRYPTED/m.test(text)) {
    return { mistake: 'This key has a passphrase. Remove it with `openssl pkey -in KEY -out NEW`.' };
  }
  try {
    const parsed = parse(text);
    const algorithm = algorithmOf(parsed.key);
    if (algorithm) return { ...parsed, algorithm };
    return {
      mistake: `This kind of key cannot be used. Make an RSA key of ${FEWEST_RSA_BITS} bits or more, or a P-256 key.`,
    };
  } catch {
    if (text.startsWith('{'))
      return {
        mistake: 'This JSON is damaged, or is not a private key. Save the file again as it was given to you.',
      };
    return {
      mistake:
        "This is not a private key. It takes PEM, a JWK or a Google service account's JSON. For a file, write { file: PATH }.",
    };
  }
}
