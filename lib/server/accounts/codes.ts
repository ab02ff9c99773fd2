// Secrets that the server makes up. They are far too random to guess, so a quick hash keeps them.
import { Buffer } from "node:buffer";
import { createHash, timingSafeEqual } from "node:crypto";
import { holdsPiece } from "../../base/secrets.js";
import { randomBytes } from "../host/environment.ts";

/** 32 characters that nobody misreads, so that each carries five bits. */
const ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789";
/** 60 bits: decades of a graphics card's time for each code, even with the keys file in hand. */
export const CODE_LENGTH = 12;
export const TOKEN_LENGTH = 26;
const CODE_HASH = /^sha256:([0-9a-f]{16}):([0-9a-f]{64})$/;

/** Whether a line holds someone's secret. */
export type SecretTest = (line: string) => boolean;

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
 * What lets the server keep a secret out of the game when its owner signs in with a token: the
 * secret's length and 32 bits of its hash. Both are keyed by the token, and say nothing without it.
 */
export function checkOf(secret: string, token: string): string {
  const text = secret.toLowerCase();
  return (text.length ^ lengthMask(token)).toString(16).padStart(4, "0") + shortHash(text, token);
}

export function testFrom(check: string, token: string): SecretTest {
  const [length, wanted] = [parseInt(check.slice(0, 4), 16) ^ lengthMask(token), check.slice(4)];
  return (line) =>
    holdsPiece(line.toLowerCase(), length, (piece) => shortHash(piece, token) === wanted);
}

function lengthMask(token: string): number {
  return digest("length", token).readUInt16BE();
}

function shortHash(text: string, token: string): string {
  return digest("check", token, text).toString("hex", 0, 4);
}

function digest(...parts: string[]): Buffer {
  return createHash("sha256").update(parts.join("\n")).digest();
}
