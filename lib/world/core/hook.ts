/** The values and events that a game has used so far. Each hook keeps a chain for each such set. */
export type MechanicSet = { readonly used: ReadonlySet<string> };

/** A hook's first argument, which tells it whose extensions apply: a world, or a turn in one. */
export interface InGame {
  /** The mechanics at work now. */
  readonly active: MechanicSet;
}

/** A change to one hook, for a mechanic to list in its `hooks`. */
export type Extension = (set: MechanicSet) => void;

/** A function that mechanics can extend. Each extension goes around those listed before it. */
export interface Hook<Args extends [InGame, ...unknown[]], Answer> {
  /** Runs it, with the game's extensions. */
  (...args: Args): Answer;
  /** Takes over. `next` is what would have run without this mechanic. */
  wrap(layer: (next: (...args: Args) => Answer, ...args: Args) => Answer): Extension;
  /** Answers when those before it gave `undefined` or `false`. */
  or(answer: (...args: Args) => Answer): Extension;
  /** Runs after those before it, and leaves their answer as it is. */
  after(listener: (...args: Args) => void): Extension;
}

/** Extensions that have nothing to do, and so cost nothing, until one of these is in use. */
export function onceUsed(
  records: readonly { readonly name: string }[],
  extensions: readonly Extension[],
): Extension[] {
  return extensions.map((install) => (set) => {
    if (records.some(({ name }) => set.used.has(name))) install(set);
  });
}

/** Changes whenever an extension runs, and so tells whether a mechanic had a part in some work. */
export let extendedCalls = 0;

/** Declares a hook of up to four arguments. `base` is what it does when no mechanic extends it. */
export function hook<Args extends [InGame, ...unknown[]] & { length: 1 | 2 | 3 | 4 }, Answer>(
  base: NoInfer<(...args: Args) => Answer>,
): Hook<Args, Answer>;
// The arguments are spelt out, because gathering them into an array would cost as much as the call.
export function hook(base: Chain): Hook<Parameters<Chain>, unknown> {
  const chains = new WeakMap<MechanicSet, Chain>();
  // A server has one game, so the last chain is nearly always the one wanted.
  let lastSet: MechanicSet | undefined;
  let lastChain: Chain | undefined;

  const call: Chain = (game, a, b, c) => {
    if (game.active !== lastSet) lastChain = chains.get(lastSet = game.active);
    // The compiler can inline `base`, but not a chain.
    if (lastChain === undefined) return base(game, a, b, c);
    extendedCalls = (extendedCalls + 1) | 0;
    return lastChain(game, a, b, c);
  };

  function extension(around: (next: Chain) => Chain): Extension {
    return (set) => void chains.set(set, around(chains.get(set) ?? base));
  }

  const methods: Pick<Hook<Parameters<Chain>, unknown>, "wrap" | "or" | "after"> = {
    wrap: (layer) => extension((next) => (game, a, b, c) => layer(next, game, a, b, c)),
    or: (answer) =>
      extension((next) => (game, a, b, c) => next(game, a, b, c) || answer(game, a, b, c)),
    after: (listener) =>
      extension((next) => (game, a, b, c) => {
        const answer = next(game, a, b, c);
        listener(game, a, b, c);
        return answer;
      }),
  };
  return Object.assign(call, methods);
}

type Chain = (game: InGame, a?: unknown, b?: unknown, c?: unknown) => unknown;
