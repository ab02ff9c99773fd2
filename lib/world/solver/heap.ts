/** A priority queue. Of equal priorities, any may come first, but always the same one. */
export class Heap<T> {
  readonly #priorities: number[] = [];
  readonly #items: T[] = [];

  push(priority: number, item: T): void {
    const [priorities, items] = [this.#priorities, this.#items];
    let at = items.length;
    for (let up = (at - 1) >> 1; at > 0 && priorities[up] > priority; up = (at - 1) >> 1) {
      priorities[at] = priorities[up];
      items[at] = items[up];
      at = up;
    }
    priorities[at] = priority;
    items[at] = item;
  }

  /** Removes the item with the lowest priority. */
  pop(): T | undefined {
    const [priorities, items] = [this.#priorities, this.#items];
    const [first, priority, last] = [items[0], priorities.pop(), items.pop()];
    if (items.length === 0 || priority === undefined || last === undefined) return first;
    let at = 0;
    for (let down = 1; down < items.length; down = 2 * at + 1) {
      if (down + 1 < items.length && priorities[down + 1] < priorities[down]) down++;
      if (priorities[down] >= priority) break;
      priorities[at] = priorities[down];
      items[at] = items[down];
      at = down;
    }
    priorities[at] = priority;
    items[at] = last;
    return first;
  }
}
