// What a text looks like, in ASCII, so that no swapped letter or hidden character gets past a search.
import { memoised } from "../../base/memo.ts";

/** Stands for a character that takes no room. */
export const UNSEEN = "\0";
/** Stands for a letter of a rare alphabet, which may look like any other. */
export const ANY_LETTER = "\x01";
/** Stands for a rare symbol, which may look like any bracket or quotation mark. */
export const ANY_SIGN = "\x02";

/** Each ASCII character, and then those that pass for it though Unicode does not relate them. */
const LIKENESSES = [
  ...("AАΑ BВΒ CСϹ EЕΕЄ HНΗ IІΙӀ JЈ KКΚ MМΜ NΝ OОΟØ PРΡ SЅ TТΤ XХΧ YУΥҮ ZΖ DĐ LŁ VѴ " +
    "aаα bЬьб cсς eеεє hһ iіιı jј kкκ mм nпη oоοσø pрρ rгГΓ sѕ tтτ uυμи vνѵ wωш xхχ yуγү dđ lł")
    .split(" "),
  ..."LԼ OՕ SՏ UՍ gց hհ nո oօ qզ uս".split(" "),
  '"“”„‟«»‹›‘’‚‛ʼ',
  "-‐‒–—―",
  ".…",
  "*∗⁎⁕✱✲✳✴✶✷✸✹✺✻✼✽✾❃❉❊❋⋆٭⚹꘎🞯🞰🞱🞲🞳🞴🞵🞶🞷🞸🞹🞺",
  " \u2800\u3164\u115f\u1160\uffa0",
];
const LOOKS = new Map(LIKENESSES.flatMap(([look, ...all]) => all.map((one) => [one, look])));

/** Letters that are common in prose, and look like no ASCII letter unless they are listed above. */
const ORDINARY_LETTER =
  /[ßæœþðÆŒÞА-яґΑ-ω\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Arab}\p{sc=Hebr}\p{sc=Thai}\p{sc=Deva}\p{sc=Beng}\p{sc=Taml}]/u;

function lookOf(character: string): string {
  const base = character.normalize("NFKD").replace(/\p{M}/gu, "");
  const listed = LOOKS.get(character) ?? LOOKS.get(base);
  if (listed) return listed;
  if (/[\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}]/u.test(character)) return UNSEEN;
  if (/^[ -~]$/.test(base)) return base;
  if (/\p{Ps}/u.test(character)) return "[";
  if (/\p{Pe}/u.test(character)) return "]";
  if (!/[\p{Lu}\p{Ll}\p{Lt}\p{Lo}\p{N}]/u.test(character)) return ANY_SIGN;
  return ORDINARY_LETTER.test(base) ? character[0] : ANY_LETTER;
}

const paddedLookOf = memoised((character: string) =>
  lookOf(character).padEnd(character.length, UNSEEN)
);

/** Alphabets that cannot spell an ASCII word, though one letter may pass inside such a word. */
const UNLIKE_SCRIPTS =
  "Armn Geor Ethi Guru Gujr Orya Telu Knda Mlym Sinh Laoo Tibt Mymr Khmr Mong Syrc Thaa Nkoo";
const IN_WORD = "[\\p{L}\\p{M}\\p{Cf}]";
const OWN_WORD = UNLIKE_SCRIPTS.split(" ").map((it) => `\\p{sc=${it}}[\\p{sc=${it}}\\p{Cf}]*`);
/** A whole word in one of those, or else any one character that is not ASCII. */
const UNIT = new RegExp(
  `(?=[^\\n -~])(?:(?<!${IN_WORD})(${OWN_WORD.join("|")})(?!${IN_WORD})|[^])`,
  "gu",
);

function lookInOwnWord(character: string): string {
  const look = paddedLookOf(character);
  return look === ANY_LETTER ? character : look;
}

/** A text of the same length, so that a place in it is the same place in `text`. */
export function appearanceOf(text: string): string {
  return text.replace(
    UNIT,
    (unit, word?: string) => word ? Array.from(word, lookInOwnWord).join("") : paddedLookOf(unit),
  );
}
