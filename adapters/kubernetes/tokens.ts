import { readFile } from 'node:fs/promises';
import { MINUTE, SECOND } from '../../src/value/duration.ts';
import { HEADER_VALUE } from '../http/headers.ts';

/** The kubelet replaces a token well before it expires, so reading the file this often is soon enough. */
const REREAD_MS = MINUTE;
/** So that a token does not run out on its way. */
const EARLY_MS = 10 * SECOND;
/** A reply can quote a token that was replaced while it was under way. */
const TOKENS_REMEMBERED = 3;

export interface Token {
  readonly token: string;
  readonly expiresAt: number;
}

/** Its message is fit for a card. */
export class NoToken extends Error {}

/** A bearer token that may be replaced while the bot runs. */
export class Tokens {
  #held: Token | undefined;
  #fetching: Promise<Token> | undefined;

  constructor(
    private readonly fetch: (timeoutMs: number) => Promise<Token>,
    public issued: readonly string[] = [],
  ) {}

  static fixed(token: string): Tokens {
    return new Tokens(async () => ({ token, expiresAt: Infinity }), [token]);
  }

  static inFile(path: string, first: string): Tokens {
    return new Tokens(async () => {
      const text = await readFile(path, 'utf8').catch(({ code }: NodeJS.ErrnoException) => {
        throw new NoToken(`The token in ${path} cannot be read (${code}). Check the path and its rights.`);
      });
      return { token: text.trim(), expiresAt: Date.now() + REREAD_MS };
    }, [first]);
  }

  /** Rejects with NoToken. Calls at the same time share one fetch. */
  async current(timeoutMs: number): Promise<string> {
    if (this.#held && Date.now() < this.#held.expiresAt - EARLY_MS) return this.#held.token;
    const fresh = await (this.#fetching ??= this.fetch(timeoutMs).finally(
      () => (this.#fetching = undefined),
    ));
    const { token } = fresh;
    if (token === '' || !HEADER_VALUE.test(token))
      throw new NoToken("The cluster's token is empty or more than one line. Replace it.");
    this.issued = [token, ...this.issued.filter((old) => old !== token)].slice(0, TOKENS_REMEMBERED);
    this.#held = fresh;
    return token;
  }

  forget(): void {
    this.#held = undefined;
  }
}
