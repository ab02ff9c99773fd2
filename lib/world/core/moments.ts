// The hooks for what happens to a game besides a command.
import { type Hook, hook } from "./hook.ts";
import type { Turn } from "./turn.ts";
import type { Refusal } from "./verb.ts";

/** Loading has ended. Nobody is connected yet. */
export const started: Hook<[turn: Turn], void> = hook(() => {});

/** Why the actor may not connect, if they may not. */
export const joinRefusal: Hook<[turn: Turn], Refusal | undefined> = hook(() => undefined);

/** The actor has connected, and is about to be shown the room. */
export const joined: Hook<[turn: Turn], void> = hook(() => {});

/** The actor has disconnected. They read the replies when they return. */
export const left: Hook<[turn: Turn], void> = hook(() => {});

/** The actor has said something aloud. */
export const heard: Hook<[turn: Turn, text: string], void> = hook(() => {});

/** Judges the changes that a step has made, and may refuse it. */
export const reviewing: Hook<[turn: Turn], Refusal | undefined> = hook(() => undefined);

/** Any step that was not refused is about to be committed. Its actor may have been destroyed. */
export const settling: Hook<[turn: Turn], void> = hook(() => {});
