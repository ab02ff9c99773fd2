import { clean } from "../base/clean.ts";
import { BUILDER } from "../game/game.ts";
import type { AccessList } from "./session/access_list.ts";
import type { Passwords } from "./session/passwords.ts";

/**
 * Makes sure that Builder has a password where one is needed, and returns one that it had to make
 * up. `chosen` is the host's own.
 */
export async function guardBuilder(
  passwords: Passwords,
  access: AccessList,
  chosen: string | undefined,
  isPublic: boolean,
): Promise<string | undefined> {
  // As it would arrive when typed.
  const typed = clean(chosen ?? "").trim();
  if (typed) passwords.builderOverride = await passwords.hash(typed);
  if (typed || !isPublic || access.hashOf(BUILDER)) return undefined;
  const generated = passwords.generate(16);
  access.setHash(BUILDER, await passwords.hash(generated));
  return generated;
}
