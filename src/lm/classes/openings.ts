// Rare words say too little about their class, and unseen words nothing, but a Bantu word's first letters say much.
// So such words are grouped by how they open, and each opening gets a unit that stands for its unseen words.
import type { Component } from "../component.ts";
import { unitText } from "../marks.ts";
import { LONGEST_OPENING } from "../unit-coder.ts";
import { UNKNOWN } from "../unit-model.ts";

/** An opening is kept if so many rare words have it. */
const LEAST_WORDS = 30;
/** Leaves out marks, invisible characters and halves of surrogate pairs. */
const STANDS_ALONE = /[\p{L}\p{N}\p{P}\p{S}]/u;

/** The empty opening and the common ones of `words`, each before those that extend it; and each word's longest. */
export function commonOpenings(words: readonly string[]) {
  const openings: string[] = [];
  const openingOfWord = new Int32Array(words.length);
  const branch = (opening: string, members: number[]) => {
    const place = openings.push(opening) - 1;
    const byLetter = new Map<number, number[]>();
    for (const word of members) {
      openingOfWord[word] = place;
      if (opening.length >= Math.min(LONGEST_OPENING, words[word].length)) continue;
      const code = words[word].charCodeAt(opening.length);
      if (!byLetter.get(code)?.push(word)) byLetter.set(code, [word]);
    }
    for (const [code, group] of byLetter) {
      const letter = String.fromCharCode(code);
      if (group.length >= LEAST_WORDS && STANDS_ALONE.test(letter)) branch(opening + letter, group);
    }
  };
  branch("", [...words.keys()]);
  return { openings, openingOfWord };
}

/** For each opening, the bits that the speller gives to all the words together whose longest opening it is. */
export function bitsOfOpenings(openings: readonly string[], { coder, unitModel }: Component): Float32Array {
  const stepper = unitModel.stepper();
  // The speller may also have units for a letter with marks attached, and their words open with the letter too.
  const unitsOfLetter = new Map<string, number[]>();
  for (const [at, name] of coder.units.words(UNKNOWN + 1).entries()) {
    const letter = unitText(name, "none")[0];
    unitsOfLetter.set(letter, [...(unitsOfLetter.get(letter) ?? []), UNKNOWN + 1 + at]);
  }
  // The speller's probabilities are rounded, so the difference of two is given a margin.
  const margin = 1 + 1e-5;
  const masses = new Float64Array(openings.length).fill(margin);
  const path = [{ place: 0, state: stepper.start, probability: 1 }];
  for (let place = 1; place < openings.length; place++) {
    const { length } = openings[place];
    const letter = openings[place][length - 1];
    const shorter = path[length - 1];
    let mass = 0;
    for (const unit of unitsOfLetter.get(letter) ?? []) {
      stepper.step(shorter.state, unit);
      mass += shorter.probability * 2 ** -stepper.cost;
    }
    masses[shorter.place] -= mass;
    masses[place] = mass * margin;
    const state = stepper.step(shorter.state, coder.encode(letter)[0]);
    path[length] = { place, state, probability: shorter.probability * 2 ** -stepper.cost };
  }
  return Float32Array.from(masses, (mass) => -Math.log2(mass));
}
