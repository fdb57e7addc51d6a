export interface WaitOptions {
  timeoutMs?: number;
}

/** Long enough for a loaded machine, and short enough to fail with our message rather than jest's. */
const WAIT_MS = 30_000;

/** Things that appear and change, filed under a key, which a test can wait for without polling. */
export class Journal<Entry extends { text: string }> {
  readonly all: Entry[] = [];
  #byKey = new Map<string, Entry[]>();
  #watchers = new Set<(entry: Entry, key: string) => void>();

  add(key: string, entry: Entry): void {
    this.all.push(entry);
    this.under(key).push(entry);
    this.changed(key, entry);
  }

  changed(key: string, entry: Entry): void {
    for (const watcher of this.#watchers) watcher(entry, key);
  }

  under(key: string): Entry[] {
    let entries = this.#byKey.get(key);
    if (!entries) this.#byKey.set(key, (entries = []));
    return entries;
  }

  /** The first entry that matches now, or else the first that comes to. */
  waitFor(key: string | undefined, matches: (entry: Entry) => unknown, options: WaitOptions): Promise<Entry> {
    const entries = key === undefined ? this.all : this.under(key);
    const found = entries.find(matches);
    if (found) return Promise.resolve(found);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.#watchers.delete(watcher);
        const seen = entries.slice(-10).map((entry) => entry.text);
        reject(new Error(`No message matched ${String(matches)}. Last seen:\n${seen.join('\n---\n')}`));
      }, options.timeoutMs ?? WAIT_MS);
      const watcher = (entry: Entry, itsKey: string) => {
        if ((key !== undefined && key !== itsKey) || !matches(entry)) return;
        clearTimeout(timer);
        this.#watchers.delete(watcher);
        resolve(entry);
      };
      this.#watchers.add(watcher);
    });
  }
}
