/** Somebody at the console, without a browser. It reaches the server at `url`, as a proxy at `origin` would. */
export class Visitor {
  readonly cookies = new Map<string, string>();

  constructor(
    public url: string,
    readonly origin: string,
  ) {}

  async fetch(url: string, init: RequestInit = {}, jar = this.cookies) {
    const cookie = [...jar].map((pair) => pair.join('=')).join('; ');
    const headers = { cookie, ...(init.headers as Record<string, string>) };
    const response = await fetch(url, { ...init, headers, redirect: 'manual' });
    for (const line of response.headers.getSetCookie()) {
      const [name, value] = line.split(';')[0]!.split('=');
      if (value) jar.set(name!, value);
      else jar.delete(name!);
    }
    return response;
  }

  page(path: string) {
    return this.fetch(`${this.url}/console${path}`, { headers: { accept: 'text/html' } });
  }

  async opens(path: string): Promise<any> {
    const response = await this.fetch(`${this.url}/console${path}`, {
      headers: { accept: 'application/json' },
    });
    const { screen, frame } = (await response.json()) as any;
    return { ...screen, frame, status: response.status };
  }

  async posts(path: string, body: object = {}, headers: object = { origin: this.origin }): Promise<any> {
    const response = await this.fetch(`${this.url}/console/${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    });
    return { ...((await response.json()) as object), status: response.status };
  }

  presses({ verb, id, hash }: { verb: string; id: string; hash: string }, more: object = {}) {
    return this.posts('presses', { verb, id, hash, ...more });
  }

  /** Goes to the provider, and returns the query with which it sends the browser back. */
  async visitsProvider(email: string, wish: object = {}) {
    return this.authorizes(new URL((await this.posts('sign-in', wish)).go), email, this.origin);
  }

  /** Follows the provider's pages from `url` until it sends the browser to `origin`. */
  async authorizes(url: URL, email: string, origin: string) {
    const jar = new Map<string, string>();
    while (url.origin !== origin) {
      const init = url.pathname.startsWith('/interaction/')
        ? { method: 'POST', body: new URLSearchParams({ email }) }
        : {};
      url = new URL((await this.fetch(url.href, init, jar)).headers.get('location')!, url);
    }
    return url.search;
  }

  async signsIn(email: string, wish: object = {}) {
    return this.posts('signed-in', { query: await this.visitsProvider(email, wish) });
  }
}
