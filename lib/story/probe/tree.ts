import type { ObjectTable } from "../zcode/objects.ts";

/** The numbers of all objects. */
export function allObjects(objects: ObjectTable): number[] {
  return Array.from({ length: objects.count }, (_, index) => index + 1);
}

/** What holds an object, innermost first. A damaged tree may have loops: each is listed once. */
export function ancestors(objects: ObjectTable, object: number): number[] {
  const found = new Set<number>();
  for (let at = objects.parent(object); at !== 0 && !found.has(at); at = objects.parent(at)) {
    found.add(at);
  }
  return [...found];
}

/** All that is in an object, at any depth, outermost first. */
export function descendants(objects: ObjectTable, object: number): number[] {
  const found = new Set(objects.children(object));
  for (const inner of found) objects.children(inner).forEach((child) => found.add(child));
  return [...found];
}

export function attributesOf(objects: ObjectTable, object: number): number[] {
  const all = Array.from({ length: objects.attributeCount }, (_, attribute) => attribute);
  return all.filter((attribute) => objects.hasAttribute(object, attribute));
}
