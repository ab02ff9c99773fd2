// What a student can type in their own area to hold others up.

/** The lines that build it, which go on until the quota is full, and those that then set it off. */
export interface Trick {
  readonly build: readonly string[];
  readonly use: readonly string[];
}

const LINE = 2000;

function times(count: number, line: (index: number) => string | string[]): string[] {
  return Array.from({ length: count }, (_, index) => line(index)).flat();
}

/** A line of as many parts as fit. */
function filled(start: string, part: (index: number) => string, joint: string, end = ""): string {
  let line = start + part(0);
  for (let index = 1; line.length + end.length < LINE - 40; index++) line += joint + part(index);
  return line + end;
}

function rules(count: number, event: string, effect: (index: number) => string): string[] {
  return times(count, () => filled(`when ${event} then `, effect, " and ", " and continue"));
}

const GO = 'command "zap" in world';
const THING = ["item thing", "label x"];
const LONG_VALUE = `set world v ${"x".repeat(LINE)}`;
const CHAIN = times(20, () => "zap").join(". ");
const MENDING = ["check", "rules", "areas", "solve", "reset", "undo", "redo", "leave", "visit"];
const LOOKING = [
  "look",
  "map",
  "examine thing",
  "pick all",
  "inventory",
  "drop all",
  "wait",
  "wait",
];

export const TRICKS: Record<string, Trick> = {
  "rules that print a long value": {
    build: [
      LONG_VALUE,
      ...times(1000, () => `when ${GO} then "${"{world v}".repeat(218)}" and continue`),
    ],
    use: ["zap", CHAIN, ...MENDING],
  },
  "rules that give copies": {
    build: [...THING, ...rules(1000, GO, () => "give x")],
    use: ["zap", CHAIN, ...MENDING],
  },
  "copies, a few at a time": {
    build: [...THING, ...rules(1, GO, () => "give x")],
    use: [...times(120, () => "zap"), CHAIN, ...LOOKING, "out", "leave", "visit", ...MENDING],
  },
  "many small rules": {
    build: times(10_000, (n) => `when turn world if my v${n} then add my n 1 and continue`),
    use: ["wait", "rule LAST before FIRST", ...MENDING],
  },
  "many conditions": {
    build: [
      ...THING,
      ...times(
        300,
        (n) => filled(`when ${GO} if `, (m) => `not my a${m}`, " and ", ` and my b${n} then win`),
      ),
    ],
    use: ["zap", ...MENDING],
  },
  "many phrases": {
    build: times(1000, (n) => [
      filled('when command "', (m) => `a TEXT b${n}x${m}`, ", ", '" in world then win'),
      filled('when say "', (m) => `a b${n}x${m}`, ", ", '" in world then win'),
    ]),
    use: [`a ${"a ".repeat(900)}`, `say ${"a ".repeat(900)}`, "help", ...MENDING],
  },
  "a few phrases, and long lines": {
    build: times(20, (n) => [
      filled('when command "', (m) => `a TEXT b${n}x${m}`, ", ", '" in world then win'),
      filled('when say "', (m) => `a b${n}x${m}`, ", ", '" in world then win'),
      filled('when type "', (m) => `a b${n}x${m}`, ", ", '" in world then win'),
    ]),
    use: [`a ${"a ".repeat(900)}`, `say ${"a ".repeat(900)}`, `c ${"a ".repeat(900)}`, ...MENDING],
  },
  "a rule on joining": {
    build: [...THING, ...rules(100, "join", () => "give x")],
    use: MENDING,
  },
  "braces in scenes": {
    build: times(1000, (n) => [`dig e${n} b R`, filled("scene here ", (m) => `{a${n} b${m}}`, "")]),
    use: [...LOOKING, "b", ...MENDING],
  },
  "a huge room": {
    build: times(10_000, (n) => `item thing ${n}`),
    use: [...LOOKING, "items", ...MENDING],
  },
  "a large room": {
    build: times(2500, (n) => `item thing ${n}`),
    use: [...LOOKING, times(20, (n) => `pick thing ${n}`).join(". "), ...MENDING],
  },
  "long names": {
    build: times(1000, (n) => filled(`item thing ${n} `, (m) => `é${m}`, " ")),
    use: [...LOOKING, "items é", ...MENDING],
  },
  "many exits": {
    build: times(10_000, (n) => `connect e${n} here here`),
    use: [...LOOKING, "e1", "ee1", ...MENDING],
  },
  "many rooms": {
    build: times(3400, (n) => `dig e${n % 7} b${n % 5} Room ${n}`),
    use: [...LOOKING, "rooms", ...MENDING],
  },
  "hidden things": {
    build: times(
      300,
      () => ["item thing", filled("set it visible if ", () => "not my a", " and ")],
    ),
    use: [...LOOKING, "tell thing hello", ...MENDING],
  },
  "deep containers": {
    build: times(3300, (n) => [
      "item thing",
      `label c${n}`,
      "set it container",
      ...n > 0 ? [`place c${n - 1} in c${n}`] : [],
    ]),
    use: [...LOOKING, "open thing", "destroy item c3299", "undo", ...MENDING],
  },
  "countdowns": {
    build: [
      ...times(1000, () => 'when timeout t then "Now." and continue'),
      ...times(4400, () => ["item thing", "countdown it t 2"]),
    ],
    use: [...times(6, () => "wait"), ...MENDING],
  },
  "wandering monsters": {
    build: [
      "dig north south Den",
      ...times(500, () => ["item thing", "set it health 9", "set it wander 100", "set it hostile"]),
    ],
    use: [...times(12, () => "wait"), "attack thing", "south", "north", ...MENDING],
  },
  "values on players": {
    build: times(40_000, (n) => `set player ${n % 2 ? "Patient" : "ME"} v${n} ${"x".repeat(150)}`),
    use: ["wait", "values player ME", ...MENDING],
  },
  "values that play sets": {
    build: times(
      100,
      (n) => rules(1, `command "zap${n}" in world`, (m) => `everyone set my v${n}x${m}`),
    ),
    use: [...times(100, (n) => `zap${n}`), ...MENDING],
  },
  "one scene, written again and again": {
    build: times(7000, (n) => `scene here ${n}${"🙂".repeat(LINE - 20)}`),
    use: MENDING,
  },
  "one endless rule": {
    build: [`when ${GO} then "a"`, ...times(520, () => `and "${"x".repeat(LINE)}"`)],
    use: ["zap", ...MENDING],
  },
};
