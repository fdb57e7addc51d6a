import { createCipheriv, createDecipheriv, createHmac, hash, type KeyObject, randomBytes } from 'node:crypto';
import { parseOwn, storedJson } from '../../core/value/json.ts';
import { UserError } from '../../core/value/user-error.ts';
import { type EncryptedColumn, PLAIN_FIELDS } from './encryption-columns.ts';

const ALGORITHM = 'aes-256-gcm';
/** Random nonces of this size are safe for 2^32 values under one key, which is some 200 million operations. */
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
/** Asking for random bytes costs as much as encrypting a short value, so nonces are drawn in bulk. */
const NONCES_DRAWN_AT_ONCE = 512;
/** No JSON begins like this, so a value that an earlier release stored is told apart, and that release misreads none. */
export const PREFIX = 'enc:';

/** 48 bits. Among ten million words, one search in 28 million meets another word's digest. */
const DIGEST_CHARACTERS = 8;

let nonces: Buffer = Buffer.alloc(0);

function nextNonce(): Buffer {
  if (nonces.length === 0) nonces = randomBytes(NONCE_BYTES * NONCES_DRAWN_AT_ONCE);
  const nonce = nonces.subarray(0, NONCE_BYTES);
  nonces = nonces.subarray(NONCE_BYTES);
  return nonce;
}

/** Nonce, ciphertext and tag, in Base64. It can be decrypted only with the same `context`. */
export function encryptText(key: KeyObject, context: string, text: string): string {
  const nonce = nextNonce();
  const cipher = createCipheriv(ALGORITHM, key, nonce).setAAD(Buffer.from(context));
  return Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]).toString('base64');
}

/** Decrypts a text. Returns nothing if it was altered, or made with another key or context. */
export function decryptText(key: KeyObject, context: string, encrypted: string): string | undefined {
  const bytes = Buffer.from(encrypted, 'base64');
  try {
    const decipher = createDecipheriv(ALGORITHM, key, bytes.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAAD(Buffer.from(context)).setAuthTag(bytes.subarray(-TAG_BYTES));
    const text = decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
    decipher.final();
    return text.toString();
  } catch {
    return undefined;
  }
}

export interface DataKey {
  readonly id: string;
  readonly secret: KeyObject;
}

const digestKeys = new WeakMap<DataKey, string>();

/** Digests that cannot be checked against a guess without the key. Being cut short, none can be extended either. */
function digestsUnder(key: DataKey, words: readonly string[]): string[] {
  const secret = digestKeys.get(key) ?? createHmac('sha256', key.secret).update('search words').digest('hex');
  digestKeys.set(key, secret);
  return words.map((word) => hash('sha256', secret + word, 'base64url').slice(0, DIGEST_CHARACTERS));
}

export class DamagedValue extends Error {}

/** Encrypts and decrypts one tenant's stored values, as `enc:KEY_ID:BASE64` and then any of `PLAIN_FIELDS`. */
export class ColumnCipher {
  constructor(
    private readonly tenant: string,
    /** The last one encrypts. */
    private readonly keys: readonly DataKey[] = [],
    /** The error for whatever needs a key that is not among them. */
    private readonly whyMissing: string = 'This needs a data key that was added after this process started. Start it again with the COUNTERSIGN_KEY that Countersign runs with now.',
  ) {}

  get canEncrypt(): boolean {
    return this.keys.length > 0;
  }

  /** `value` is what the text is the JSON of, and spares parsing it. */
  encrypt(column: EncryptedColumn, text: string, value?: unknown): string {
    const key = this.keys.at(-1);
    if (!key) throw new UserError(this.whyMissing);
    const encrypted = `${PREFIX}${key.id}:${encryptText(key.secret, this.contextOf(column), text)}`;
    const plain = PLAIN_FIELDS[column]?.((value ?? parseOwn(text)) as never);
    return plain ? `${encrypted} ${storedJson(plain)}` : encrypted;
  }

  /** Plain text is returned as it is: erasure leaves some, and so does an earlier release until it has been encrypted. */
  decrypt(column: EncryptedColumn, stored: string): string {
    if (!stored.startsWith(PREFIX)) return stored;
    const [idEnd, end] = [stored.indexOf(':', PREFIX.length), stored.indexOf(' ')];
    const keyId = stored.slice(PREFIX.length, idEnd);
    const key = this.keys.find(({ id }) => id === keyId);
    if (!key) throw new UserError(this.whyMissing);
    const encrypted = stored.slice(idEnd + 1, end < 0 ? undefined : end);
    const text = decryptText(key.secret, this.contextOf(column), encrypted);
    if (text !== undefined) return text;
    throw new DamagedValue(
      `A value in countersign.${column} was altered in the database, and cannot be decrypted. Restore its row from a backup.`,
    );
  }

  /** Where one damaged value must not stop the rest. It comes back as it is stored, and so matches no digest and no search. */
  decryptUnlessDamaged(column: EncryptedColumn, stored: string): string {
    try {
      return this.decrypt(column, stored);
    } catch (error) {
      if (error instanceof DamagedValue) return stored;
      throw error;
    }
  }

  /** For text that the work can do without. Nothing, if it is damaged or its data key is missing. */
  decryptIfPossible(column: EncryptedColumn, stored: string): string | undefined {
    try {
      return this.decrypt(column, stored);
    } catch {
      return undefined;
    }
  }

  /** The digests to store for these search words. */
  digests(words: readonly string[]): string[] {
    const key = this.keys.at(-1);
    if (!key) throw new UserError(this.whyMissing);
    return digestsUnder(key, words);
  }

  /** The digests to search for, since a process with another key may have stored them. */
  digestsUnderEachKey(words: readonly string[]): string[][] {
    if (!this.canEncrypt) throw new UserError(this.whyMissing);
    return this.keys.map((key) => digestsUnder(key, words));
  }

  encryptJson(column: EncryptedColumn, value: object | string | number | bigint | boolean): string {
    return this.encrypt(column, storedJson(value), value);
  }

  decryptJson<Stored>(column: EncryptedColumn, stored: string): Stored {
    return parseOwn(this.decrypt(column, stored));
  }

  /** Binds a value to its column and tenant. Proposals keep the name of the column in which they were first stored. */
  private contextOf(column: EncryptedColumn): string {
    return `${column === 'proposals.proposal' ? 'operations.proposal' : column} ${this.tenant}`;
  }
}
