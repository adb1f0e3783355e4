/** Work that is done when it is first asked for, and again only after it has failed or been forgotten. */
export class Once<Value, Key = void> {
  readonly #started = new Map<Key, Promise<Value>>();

  get(key: Key, work: () => Promise<Value>): Promise<Value> {
    const known = this.#started.get(key);
    if (known) return known;
    const started = work();
    this.#started.set(key, started);
    started.catch(() => this.#started.get(key) === started && this.#started.delete(key));
    return started;
  }

  /** Forgets all, and gives what succeeds of it, for the caller to dispose of. */
  async drain(): Promise<Value[]> {
    const all = [...this.#started.values()];
    this.#started.clear();
    return (await Promise.allSettled(all)).flatMap((end) => (end.status === "fulfilled" ? [end.value] : []));
  }
}
