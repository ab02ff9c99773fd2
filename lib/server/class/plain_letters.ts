// Names in the letters that any keyboard has.

/** The letters that are not a Latin one with an accent: Latin, then Cyrillic, then Greek. */
const SPELLINGS = new Map(
  ("øo łl đd ðd þth æae œoe ßss ıi ħh ŋng ŧt əe ɛe ɔo " +
    "аa бb вv гg ґg дd ђdj еe єye жzh зz иi іi јj кk лl љlj мm нn њnj оo пp рr сs тt ћc уu фf " +
    "хkh цts чch џdz шsh щshch ъ ыy ь эe юyu яya " +
    "αa βv γg δd εe ζz ηi θth ιi κk λl μm νn ξx οo πp ρr σs ςs τt υy φf χch ψps ωo")
    .split(" ").map((pair) => [pair[0], pair.slice(1)]),
);

/** Without accents, and in A to Z where a letter has a usual spelling there. The rest stays. */
export function inPlainLetters(text: string): string {
  return text.normalize("NFKD").replace(/(?<=[A-z\u00c0-\u052f])\p{M}+/gu, "")
    .replace(/[\u00c0-\u052f]/g, (letter) => {
      const plain = SPELLINGS.get(letter.toLowerCase()) ?? letter;
      const isSmall = letter === letter.toLowerCase();
      return isSmall ? plain : plain.charAt(0).toUpperCase() + plain.slice(1);
    }).normalize();
}

/** Its words in small plain letters, for telling whether two spellings are of one thing. */
export function plainWords(text: string): string[] {
  return inPlainLetters(text).toLowerCase().replace(/['’ʼ`´]/g, "")
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}
