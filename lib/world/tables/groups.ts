/** Up to this many members, a group is an array of exactly their number: a fifth of a Map's size. */
const SMALL = 8;
/** So many emptied groups are always worth keeping. */
const SPARE = 1024;
const NONE: readonly never[] = [];

type Group<Id, Member> = readonly Member[] | Map<Id, Member>;

/** What is needed of a `Map`. */
interface Table<Key, Value> {
  readonly size: number;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): void;
  delete(key: Key): void;
  forEach(visit: (value: Value, key: Key) => void): void;
}

/** Records filed under a key, such as the exits of each room. */
export class Groups<Key, Id, Member> {
  readonly #groups: Table<Key, Group<Id, Member>>;
  readonly #idOf: (member: Member) => Id;
  /** The members of large groups that have not changed since they were last listed. */
  readonly #lists = new WeakMap<object, readonly Member[]>();
  #emptied = 0;

  /** `idOf` tells the members of one group apart. */
  constructor(idOf: (member: Member) => Id, table: Table<Key, Group<Id, Member>> = new Map()) {
    this.#groups = table;
    this.#idOf = idOf;
  }

  /** How many members all groups have. It walks them. */
  get size(): number {
    let size = 0;
    this.#groups.forEach((group) => size += sizeOf(group));
    return size;
  }

  /** The group as it is now: the same array until the group changes, which does not affect it. */
  list(key: Key): readonly Member[] {
    const group = this.#groups.get(key) ?? NONE;
    if (!(group instanceof Map)) return group;
    const list = this.#lists.get(group) ?? [...group.values()];
    this.#lists.set(group, list);
    return list;
  }

  count(key: Key): number {
    return sizeOf(this.#groups.get(key) ?? NONE);
  }

  find(key: Key, id: Id): Member | undefined {
    const group = this.#groups.get(key) ?? NONE;
    return group instanceof Map ? group.get(id) : group.find((member) => this.#idOf(member) === id);
  }

  /** Every group as it is now. */
  lists(): (readonly Member[])[] {
    const lists: (readonly Member[])[] = [];
    this.#groups.forEach((group) => lists.push(group instanceof Map ? [...group.values()] : group));
    return lists;
  }

  /** Adds a member that is not in the group. */
  add(key: Key, member: Member): void {
    const group = this.#groups.get(key);
    if (group === NONE) this.#emptied--;
    if (group instanceof Map) this.#lists.delete(group);
    if (group === undefined || group === NONE) this.#groups.set(key, [member]);
    else if (group instanceof Map) group.set(this.#idOf(member), member);
    else if (group.length < SMALL) this.#groups.set(key, group.toSpliced(SMALL, 0, member));
    else this.#groups.set(key, new Map([...group, member].map((m) => [this.#idOf(m), m])));
  }

  remove(key: Key, member: Member): void {
    const group = this.#groups.get(key) ?? NONE;
    if (group === NONE) return;
    const id = this.#idOf(member);
    if (group instanceof Map) {
      this.#lists.delete(group);
      group.delete(id);
      if (group.size === 0) this.#empty(key);
      return;
    }
    const isOnlyMember = group.length === 1 && this.#idOf(group[0]) === id;
    const rest = isOnlyMember ? NONE : group.filter((other) => this.#idOf(other) !== id);
    if (rest.length === 0) this.#empty(key);
    else this.#groups.set(key, rest);
  }

  /**
   * Keeps the key, and drops such keys in bulk. V8 leaves a deleted entry in its bucket until the
   * table is rebuilt, so a key that keeps coming and going in a large Map gets ever slower.
   */
  #empty(key: Key): void {
    this.#groups.set(key, NONE);
    if (++this.#emptied <= SPARE + this.#groups.size / 2) return;
    this.#groups.forEach((group, key) => group === NONE && this.#groups.delete(key));
    this.#emptied = 0;
  }
}

function sizeOf(group: readonly unknown[] | Map<unknown, unknown>): number {
  return group instanceof Map ? group.size : group.length;
}
