/** How a region is drawn. */
export interface Look {
  /** The browser has a picture for each kind of scenery. */
  readonly scenery: string;
  readonly hue: number;
}

/** Each look, with the beginnings of words that suggest it. */
const LOOKS: readonly (Look & { readonly words: RegExp })[] = [
  { scenery: "trees", hue: 140, words: /\b(?:forest|wood|garden|grove|park|orchard|green|jungle)/ },
  { scenery: "waves", hue: 192, words: /\b(?:sea|river|lake|harbo|dock|canal|water|marsh|flood)/ },
  { scenery: "caves", hue: 268, words: /\b(?:cav|mine|cellar|under|crypt|deep|dungeon|tunnel)/ },
  {
    scenery: "gears",
    hue: 14,
    words: /works?\b|\b(?:engine|mill|forge|foundr|factor|station)/,
  },
  { scenery: "stars", hue: 232, words: /\b(?:sky|star|night|moon|space|observ|tower|spire|roof)/ },
  { scenery: "arches", hue: 335, words: /\b(?:hall|palace|castle|temple|librar|college|manor)/ },
  { scenery: "houses", hue: 40, words: /town\b|\b(?:city|village|market|street|square|quarter)/ },
  { scenery: "peaks", hue: 95, words: /\b(?:mount|peak|hill|cliff|desert|moor|height|valley)/ },
];

/** For other regions, in hues a golden angle apart. */
const SPARE_SCENERY = ["rings", "bunting", "hills"];

/** Gives each region a look of its own: the one that its name suggests, or else a spare one. */
export class RegionLooks {
  readonly #looks = new Map<string, Look>();
  readonly #unclaimed = new Set(LOOKS);
  #spares = 0;

  of(region: string): Look {
    const look = this.#looks.get(region) ?? this.#suggested(region.toLowerCase()) ?? this.#spare();
    this.#looks.set(region, look);
    return look;
  }

  #suggested(name: string): Look | undefined {
    const look = [...this.#unclaimed].find(({ words }) => words.test(name));
    if (!look) return undefined;
    this.#unclaimed.delete(look);
    return { scenery: look.scenery, hue: look.hue };
  }

  #spare(): Look {
    const count = this.#spares++;
    return { scenery: SPARE_SCENERY[count % SPARE_SCENERY.length], hue: (295 + 137 * count) % 360 };
  }
}
