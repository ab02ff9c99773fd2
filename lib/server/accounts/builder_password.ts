import { clean } from "../../base/clean.ts";
import { BUILDER } from "../../game/game.ts";
import type { Accounts } from "./accounts.ts";
import type { Passwords } from "./passwords.ts";

/**
 * Makes sure that Builder has a password where one is needed, and returns one that it had to make
 * up: so the host gets back in when the keys are lost. `chosen` is the host's own.
 */
export async function guardBuilder(
  passwords: Passwords,
  accounts: Accounts,
  chosen: string | undefined,
  isPublic: boolean,
): Promise<string | undefined> {
  // As it would arrive when typed.
  const secret = clean(chosen ?? "").trim();
  if (secret) accounts.override = { key: BUILDER, secret, hash: await passwords.hash(secret) };
  const isNeeded = isPublic || accounts.get(BUILDER)?.isLocked;
  return isNeeded && !accounts.hashOf(BUILDER) ? accounts.issueCode(BUILDER, 16) : undefined;
}
