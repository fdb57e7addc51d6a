import { generateKeyPairSync, hash, randomBytes, sign } from 'node:crypto';
import { isoCBOR } from '@simplewebauthn/server/helpers';
import { ORIGIN } from './site.ts';

const [PRESENT, VERIFIED, WITH_CREDENTIAL] = [0x01, 0x04, 0x40];
const encoded = (bytes: Uint8Array) => Buffer.from(bytes).toString('base64url');

/** A security key in software, for the tests that need no browser. */
export class Authenticator {
  origin = ORIGIN;
  verifiesUser = true;
  counter = 0;
  readonly #id = randomBytes(16);
  readonly #keys = generateKeyPairSync('ec', { namedCurve: 'P-256' });

  create({ challenge, rp }: any) {
    const { x, y } = this.#keys.publicKey.export({ format: 'jwk' });
    const [xs, ys] = [x, y].map((part) => new Uint8Array(Buffer.from(part!, 'base64url')));
    const key = isoCBOR.encode(
      new Map<number, any>([
        [1, 2],
        [3, -7],
        [-1, 1],
        [-2, xs],
        [-3, ys],
      ]),
    );
    const data = Buffer.concat([
      this.#data(rp.id, WITH_CREDENTIAL),
      Buffer.alloc(16),
      Buffer.from([0, 16]),
      this.#id,
      key,
    ]);
    const attestation = new Map<string, any>([
      ['fmt', 'none'],
      ['attStmt', new Map()],
      ['authData', new Uint8Array(data)],
    ]);
    return {
      id: encoded(this.#id),
      response: {
        clientDataJSON: encoded(this.#client('webauthn.create', challenge)),
        attestationObject: encoded(isoCBOR.encode(attestation)),
      },
    };
  }

  get({ challenge, rpId }: any) {
    const [data, client] = [this.#data(rpId), this.#client('webauthn.get', challenge)];
    const signature = sign(
      'sha256',
      Buffer.concat([data, hash('sha256', client, 'buffer')]),
      this.#keys.privateKey,
    );
    return {
      id: encoded(this.#id),
      response: {
        clientDataJSON: encoded(client),
        authenticatorData: encoded(data),
        signature: encoded(signature),
      },
    };
  }

  #client(type: string, challenge: string) {
    return Buffer.from(JSON.stringify({ type, challenge, origin: this.origin }));
  }

  #data(rpId: string, flags = 0) {
    const tail = Buffer.from([flags | PRESENT | (this.verifiesUser ? VERIFIED : 0), 0, 0, 0, ++this.counter]);
    return Buffer.concat([hash('sha256', rpId, 'buffer'), tail]);
  }
}
