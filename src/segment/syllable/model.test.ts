import fc from "fast-check";
import { expect, test } from "vitest";
import { languageProfile } from "../../text/language.ts";
import { piecesOf } from "../segmenter.ts";
import { SyllableSegmenter } from "./model.ts";

const segmenterFor = (code, plain = false) => new SyllableSegmenter(languageProfile(code), { plain });

test.each([
  ["zul", "wa|ye|na|ma|do|da|na a|ngi|ha|mbi u|m|se|be|nzi e|The|kwi|ni U|Je|su i|ANC ngo|-|2|0|1|0|, u|R|1"],
  ["zul", "u|Bab|'|Gu|me|de ye|lo|ckdown “|Ha|mba|.|”"],
  ["xho", "ii|nda|ba u|m|ntu wa|m i|I|ndi|ya"],
  ["swa", "m|tu n|chi m|me m|ku|u ng'o|mbe Ng’o|mbe ngʼo|mbe ndi|zi mwa|na"],
  ["sna", "n'a|nga mu|Zi|mba|bwe"],
  ["nso", "mo|šo|mo|ng n|ngwe ngwa|na se|tšha|ba mo|l|lo n|tlo"],
  ["kik", "mũ|ndũ ng'o|ndu i|tũũ|ra|-|i|nĩ mû|ndû"],
  ["ven", "Ḓu|vha mu|ṅwe"],
  ["fin", "Hä|mä|lä|i|nen saa"],
  ["lug", "o|mu|ntu e|nnyi|ndo ŋŋa|nda"],
])("syllables of %s: %s", (code, expected) => {
  const segmenter = segmenterFor(code);
  const words = expected.replaceAll("|", "").split(" ");
  expect(words.map((word) => piecesOf(segmenter, word).join("|")).join(" ")).toBe(expected);
});

const awkwardWord = fc.string({ unit: fc.constantFrom(..."aAiĩmMnNgbwl'’-1.\u0301\u00ad炽🎨𐐀"), minLength: 1 });

test("the plain split is after each vowel", () => {
  const segmenter = segmenterFor("swa", true);
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."aAiumMngb'-1."), minLength: 1 }), (word) => {
      expect(piecesOf(segmenter, word)).toEqual(word.match(/[mngb]*[aiu]|[mngb]+|./gi));
    }),
  );
});

test.each(["zul", "swa", "tsn", "und"])("%s pieces are whole characters, before and after storing", (code) => {
  const segmenter = segmenterFor(code);
  const loaded = SyllableSegmenter.load(JSON.parse(JSON.stringify(segmenter.store())));
  fc.assert(
    fc.property(awkwardWord, (word) => {
      const pieces = piecesOf(segmenter, word);
      expect(pieces.join("")).toBe(word);
      expect(pieces.every((piece) => piece !== "" && piece.isWellFormed())).toBe(true);
      expect(piecesOf(loaded, word)).toEqual(pieces);
    }),
  );
});

test("cuts a word of a million letters", () => {
  expect(segmenterFor("swa").cuts(`a${"m".repeat(1e6)}a`)).toHaveLength(1e6);
});
