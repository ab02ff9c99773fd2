// Secrets that the server makes up. They are far too random to guess, so a quick hash keeps them.
import { Buffer } from "node:buffer";
import { createCipheriv, createHash, timingSafeEqual } from "node:crypto";
import { randomBytes } from "../host/environment.ts";

/** 32 characters that nobody misreads, so that each carries five bits. */
const ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789";
/** 60 bits: decades of a graphics card's time for each code, even with the keys file in hand. */
export const CODE_LENGTH = 12;
export const TOKEN_LENGTH = 26;
const CODE_HASH = /^sha256:([0-9a-f]{16}):([0-9a-f]{64})$/;
/** A sealed secret is padded to a multiple of this many bytes, to hide its length. */
const PADDING = 32;

export function randomWord(length: number): string {
  return Array.from(randomBytes(length), (byte) => ALPHABET[byte % ALPHABET.length]).join("");
}

export function isCodeHash(text: string): boolean {
  return CODE_HASH.test(text);
}

export function hashOfCode(code: string): string {
  const salt = Buffer.from(randomBytes(8)).toString("hex");
  return `sha256:${salt}:${digest(salt, code).toString("hex")}`;
}

/** Letter case makes no difference, since phones start with a capital. */
export function matchesCode(typed: string, hash: string): boolean {
  const [, salt, wanted] = CODE_HASH.exec(hash) ?? [];
  return salt !== undefined &&
    timingSafeEqual(digest(salt, typed.toLowerCase()), Buffer.from(wanted, "hex"));
}

/** What the keys file holds in a token's place. It differs with `tiedTo`. */
export function hashOfToken(token: string, tiedTo: string): string {
  return digest("token", token, tiedTo).toString("hex");
}

/**
 * Encrypts a secret so that only a token gives it back. The server needs the secret of someone who
 * signs in with a token, to keep it out of the game.
 */
export function seal(secret: string, token: string): string {
  const spare = PADDING - Buffer.byteLength(secret) % PADDING;
  return flipped(Buffer.from(secret + " ".repeat(spare)), token).toString("hex");
}

export function unseal(sealed: string, token: string): string {
  return flipped(Buffer.from(sealed, "hex"), token).toString().trimEnd();
}

/** Counter mode is its own inverse. A token seals one secret only, so the counter starts at 0. */
function flipped(bytes: Buffer, token: string): Buffer {
  const cipher = createCipheriv("aes-256-ctr", digest("seal", token), new Uint8Array(16));
  return Buffer.concat([cipher.update(bytes), cipher.final()]);
}

function digest(...parts: string[]): Buffer {
  return createHash("sha256").update(parts.join("\n")).digest();
}
