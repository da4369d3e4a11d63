import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { udhrLines } from "../../../scripts/udhr.js";
import { countWords } from "../../text/corpus.ts";
import { languageProfile } from "../../text/language.ts";
import { loadSegmenter } from "../methods.ts";
import { wordSegmenter } from "../plain.ts";
import { SyllableSegmenter } from "../syllable/model.ts";
import { trainWithin } from "./trainer.ts";

const words = await countWords(udhrLines("zul").join("\n"));
const syllables = new SyllableSegmenter(languageProfile("zul"));

describe.each(["bpe", "unigram"])("%s within morphs", (method) => {
  it("keeps every cut of the morphs, also after storing", async () => {
    const within = await trainWithin(syllables, words, { method, vocabularySize: 80 });
    const revived = loadSegmenter(within.store());
    fc.assert(
      fc.property(fc.stringMatching(/^[abeghiklmnuNũ'.1😀]{1,20}$/u), (word) => {
        const cuts = revived.cuts(word);
        expect(cuts).toEqual(within.cuts(word));
        expect(cuts).toEqual([...new Set([...cuts, ...syllables.cuts(word)])].sort((a, b) => a - b));
      }),
    );
  });

  it("spends the vocabulary on morphs alone", async () => {
    const polysyllables = async (morphs) => {
      const { parts } = (await trainWithin(morphs, words, { method, vocabularySize: 150 })).store();
      const vocabulary = loadSegmenter(parts.vocabulary);
      return vocabulary.pieces().filter((entry) => /[aeiou].*[aeiou]/.test(entry.piece ?? entry)).length;
    };
    expect(await polysyllables(syllables)).toBe(0);
    expect(await polysyllables(wordSegmenter)).toBeGreaterThan(0);
  });
});
