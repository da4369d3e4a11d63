import { describe, expect, it } from "vitest";
import { TokenStepper } from "../lm/token-stepper.ts";
import { trainTextModel } from "../lm/trainer.ts";
import { languageProfile } from "../text/language.ts";
import { Orthography } from "../text/orthography.ts";
import { Beginning } from "./typed.ts";
import { UnitIndex } from "./unit-index.ts";
import { UnitSearch } from "./unit-search.ts";

const TEXT = ["ab a aBa.", "ab ab", "a b", "bab, b", "abba ba", "a aab ab", "Ba ab b"];
const WORDS = [""];
for (const word of WORDS) if (word.length < 8) WORDS.push(...[..."abB"].map((letter) => word + letter));

describe.each(["boundary", "right"])("UnitSearch with %s marks", (marks) => {
  it.each(["", "a", "ab", "bba"])("finds the words that begin with %j in the order of a full list", async (form) => {
    const [component] = (await trainTextModel(TEXT, { unit: "character", marks, order: 4, foldCase: false }))
      .components;
    const stepper = new TokenStepper(component);
    const state = stepper.step(stepper.start, stepper.encode("a"));
    const beginning = new Beginning(form, 1, form ? [0, 2] : []);
    const costs = WORDS.filter((word) => word !== "" && word.toLowerCase().startsWith(form)).map((word) => {
      stepper.step(state, stepper.encode(word));
      return 1 + stepper.cost + beginning.caseCost(word);
    });

    const found: number[] = [];
    const index = new UnitIndex(component.coder, new Orthography(languageProfile("zul")));
    new UnitSearch(index, stepper.units).search(state, [beginning], Infinity, (token, _, cost) => {
      if (token !== "") found.push(cost);
      return found.length < 8 ? Infinity : 0;
    });
    const cheapest = costs.sort((a, b) => a - b).slice(0, 8);
    expect(found).toEqual(cheapest.map((cost) => expect.closeTo(cost, 6)));
  });
});
