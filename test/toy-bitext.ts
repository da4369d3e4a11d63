import { seededRandom } from "../src/core/random.ts";

/** Pairs in two made-up languages that share no letter: one glues changing prefixes to its stems, the other does not. */
export function toyBitext(size, seed = 1) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const spell = (consonants, vowels, length) => Array.from({ length }, () => pick(consonants) + pick(vowels)).join("");
  const words = Array.from({ length: 400 }, () => {
    const length = pick([2, 3, 4]);
    return [spell("bdfghklmnpstz", "aeiou", length), spell("бвгджклмнпрст", "аеиоу", length)];
  });
  const bitext = { source: [], target: [] };
  for (let pair = 0; pair < size; pair++) {
    const sentence = Array.from({ length: 3 + 14 * random() }, () => words[Math.floor(words.length * random() ** 2)]);
    bitext.source.push(`${sentence.map(([stem]) => spell("bkwyz", "aeiou", 2) + stem).join(" ")}.`);
    bitext.target.push(`${sentence.map(([, word]) => word).join(" ")}.`);
  }
  return bitext;
}
