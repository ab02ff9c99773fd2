// Copies of what mechanics keep in memory, such as who is fighting what. They are put back in place.

/** What one object held: a map's keys and values by turns, or an object's names and fields. */
interface Contents {
  readonly holder: object;
  readonly parts: readonly unknown[];
  /** The parts that are objects themselves. */
  readonly inner: readonly object[];
  /** Tells copies apart by their numbers. Text, such as the last line typed, does not count. */
  readonly hash: number;
}

export type Memory = readonly Contents[];

/** Most objects have not changed since they were last copied, so that copy is shared. */
const latest = new WeakMap<object, Contents>();

function isUnchanged({ holder, parts }: Contents): boolean {
  let at = 0;
  if (holder instanceof Map) {
    if (holder.size * 2 !== parts.length) return false;
    for (const [key, value] of holder) {
      if (parts[at++] !== key || parts[at++] !== value) return false;
    }
    return true;
  }
  if (holder instanceof Set || Array.isArray(holder)) {
    for (const part of holder) if (parts[at++] !== part) return false;
  } else {
    for (const name in holder) {
      if (parts[at++] !== name || parts[at++] !== Reflect.get(holder, name)) return false;
    }
  }
  return at === parts.length;
}

function partsOf(holder: object): unknown[] {
  if (holder instanceof Set || Array.isArray(holder)) return [...holder];
  const parts: unknown[] = [];
  for (const [key, value] of holder instanceof Map ? holder : Object.entries(holder)) {
    parts.push(key, value);
  }
  return parts;
}

function contentsOf(holder: object): Contents {
  const known = latest.get(holder);
  if (known && isUnchanged(known)) return known;
  const [parts, inner] = [partsOf(holder), new Array<object>()];
  let hash = 0;
  for (const part of parts) {
    if (typeof part === "object" && part !== null) inner.push(part);
    else if (typeof part === "number" || part === true) hash = Math.imul(hash + +part + 1, 40_503);
  }
  const contents = { holder, parts, inner, hash };
  latest.set(holder, contents);
  return contents;
}

/** Copies all that can be reached from `root`. */
export function copyMemory(root: object): Memory {
  const [reached, memory] = [new Set([root]), new Array<Contents>()];
  for (const holder of reached) {
    const contents = contentsOf(holder);
    memory.push(contents);
    for (const inner of contents.inner) reached.add(inner);
  }
  return memory;
}

export function restoreMemory(memory: Memory): void {
  for (const contents of memory) {
    if (isUnchanged(contents)) continue;
    refill(contents);
    latest.set(contents.holder, contents);
  }
}

function refill({ holder, parts }: Contents): void {
  if (Array.isArray(holder)) return void holder.splice(0, Infinity, ...parts);
  if (holder instanceof Set || holder instanceof Map) holder.clear();
  else for (const name of Object.keys(holder)) Reflect.deleteProperty(holder, name);
  if (holder instanceof Set) return parts.forEach((part) => holder.add(part));
  for (let at = 0; at < parts.length; at += 2) {
    if (holder instanceof Map) holder.set(parts[at], parts[at + 1]);
    else Reflect.set(holder, String(parts[at]), parts[at + 1]);
  }
}

export function hashOfMemory(memory: Memory): number {
  return memory.reduce((sum, { hash }) => sum + hash, 0);
}
