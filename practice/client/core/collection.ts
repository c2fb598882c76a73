/** Foundry's keyed collection. Unlike a Map, it iterates over its values. */
export class Collection<T> {
  readonly #entries = new Map<string, T>();

  get size(): number {
    return this.#entries.size;
  }
  get contents(): T[] {
    return [...this.#entries.values()];
  }
  get(id: string, { strict = false } = {}): T | undefined {
    if (strict && !this.has(id)) throw new Error(`The id "${id}" does not exist in the collection.`);
    return this.#entries.get(id);
  }
  getName(name: string): T | undefined {
    return this.find((entry) => (entry as { name?: string }).name === name);
  }
  has(id: string): boolean {
    return this.#entries.has(id);
  }
  set(id: string, entry: T): void {
    this.#entries.set(id, entry);
  }
  delete(id: string): boolean {
    return this.#entries.delete(id);
  }
  clear(): void {
    this.#entries.clear();
  }
  keys(): Iterable<string> {
    return this.#entries.keys();
  }
  values(): Iterable<T> {
    return this.#entries.values();
  }
  [Symbol.iterator](): Iterator<T> {
    return this.#entries.values();
  }
  find(test: (entry: T) => unknown): T | undefined {
    for (const entry of this) if (test(entry)) return entry;
    return undefined;
  }
  filter(test: (entry: T) => unknown): T[] {
    return this.contents.filter(test);
  }
  some(test: (entry: T) => unknown): boolean {
    return this.contents.some(test);
  }
  every(test: (entry: T) => unknown): boolean {
    return this.contents.every(test);
  }
  map<U>(transform: (entry: T, index: number) => U): U[] {
    return this.contents.map(transform);
  }
  reduce<U>(step: (sum: U, entry: T) => U, initial: U): U {
    return this.contents.reduce(step, initial);
  }
  forEach(visit: (entry: T) => void): void {
    this.contents.forEach(visit);
  }
}
