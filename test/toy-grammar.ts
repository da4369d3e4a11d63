import { seededRandom } from "../src/core/random.ts";

// Model-labelled, and only roughly isiZulu.
const NOUNS = [
  ["umfana", "u", "boy", "omkhulu"],
  ["umama", "u", "mother", "omkhulu"],
  ["inja", "i", "dog", "enkulu"],
  ["inkomo", "i", "cow", "enkulu"],
  ["ikati", "li", "cat", "elikhulu"],
  ["ihhashi", "li", "horse", "elikhulu"],
  ["isitha", "si", "enemy", "esikhulu"],
  ["isihambi", "si", "visitor", "esikhulu"],
];
const VERBS = [
  ["thanda", "love"],
  ["fundisa", "teach"],
  ["landela", "follow"],
  ["biza", "call"],
  ["thola", "find"],
  ["sinda", "help"],
];
const TENSES = [
  ["zo", "will"],
  ["nga", "can"],
];

/** Sentences with glued verbs, adjectives after their nouns, names and years. No cat or horse ever teaches. */
export function toyTranslations(size, seed = 1) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const newName = () => pick("BDGKMPRT") + Array.from({ length: 3 }, () => pick("aeiou") + pick("rxcvq")).join("");
  const bitext = { source: [], target: [] };
  while (bitext.source.length < size) {
    const [subject, object, verb, tense] = [pick(NOUNS), pick(NOUNS), pick(VERBS), pick(TENSES)];
    if (subject[1] === "li" && verb[1] === "teach") continue;
    const name = newName();
    const year = 1900 + Math.floor(120 * random());
    const [whom, englishWhom] = pick([
      [object[0], `the ${object[2]}`],
      [`${object[0]} ${object[3]}`, `the big ${object[2]}`],
      [`u${name}`, name],
    ]);
    const [when, englishWhen] = pick([
      ["", ""],
      [` ngo-${year}`, ` in ${year}`],
      [", manje", ", now"],
    ]);
    const opening = subject[0][0].toUpperCase() + subject[0].slice(1);
    bitext.source.push(`${opening} ${subject[1]}${tense[0]}${verb[0]} ${whom}${when}.`);
    bitext.target.push(`The ${subject[2]} ${tense[1]} ${verb[1]} ${englishWhom}${englishWhen}.`);
  }
  return bitext;
}
