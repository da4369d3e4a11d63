import { partOf, type Stored } from "../../core/model.ts";
import { piecesOf, type Segmenter } from "../segmenter.ts";

/** Cuts a word into morphs with one segmenter, and each morph into the pieces of a vocabulary with another. */
export class WithinSegmenter implements Segmenter {
  readonly kind = "within";
  private readonly morphs: Segmenter;
  private readonly vocabulary: Segmenter;

  constructor(morphs: Segmenter, vocabulary: Segmenter) {
    this.morphs = morphs;
    this.vocabulary = vocabulary;
  }

  static load(stored: Stored, load: (stored: Stored) => Segmenter): WithinSegmenter {
    return new WithinSegmenter(load(partOf(stored, "morphs")), load(partOf(stored, "vocabulary")));
  }

  store(): Stored {
    const { kind, morphs, vocabulary } = this;
    return { kind, settings: {}, parts: { morphs: morphs.store(), vocabulary: vocabulary.store() } };
  }

  cuts(word: string): number[] {
    const cuts: number[] = [];
    let start = 0;
    for (const morph of piecesOf(this.morphs, word)) {
      if (start > 0) cuts.push(start);
      for (const cut of this.vocabulary.cuts(morph)) cuts.push(start + cut);
      start += morph.length;
    }
    return cuts;
  }
}
