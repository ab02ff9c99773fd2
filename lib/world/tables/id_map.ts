const PAGE = 64;

/**
 * A map from ids, listed in their order. Neighbours share a page, so a large world is built and
 * copied without the cache miss that a `Map` costs for each id.
 */
export class IdMap<Value extends object> {
  size = 0;
  readonly #pages = new Map<number, (Value | undefined)[]>();

  get(id: number): Value | undefined {
    return this.#pages.get(Math.floor(id / PAGE))?.[id % PAGE];
  }

  set(id: number, value: Value): void {
    let page = this.#pages.get(Math.floor(id / PAGE));
    if (!page) this.#pages.set(Math.floor(id / PAGE), page = new Array(PAGE));
    if (!page[id % PAGE]) this.size++;
    page[id % PAGE] = value;
  }

  delete(id: number): void {
    const page = this.#pages.get(Math.floor(id / PAGE));
    if (!page?.[id % PAGE]) return;
    page[id % PAGE] = undefined;
    this.size--;
    if (!page.some(Boolean)) this.#pages.delete(Math.floor(id / PAGE));
  }

  forEach(visit: (value: Value, id: number) => void): void {
    for (const [number, page] of [...this.#pages].sort((a, b) => a[0] - b[0])) {
      page.forEach((value, at) => value && visit(value, number * PAGE + at));
    }
  }

  toArray(): Value[] {
    const values: Value[] = [];
    this.forEach((value) => values.push(value));
    return values;
  }
}
