import * as v from "valibot";
import { arrayOf, type Stored, settingsOf } from "../../core/model.ts";
import { cutLetterRuns } from "../letter-runs.ts";
import type { Segmenter } from "../segmenter.ts";
import { Affixes, type Layer, SIDES, type Side, type Signature } from "./affixes.ts";

const Settings = v.object({ sides: v.array(v.picklist(SIDES)) });

export interface ListedSignature extends Signature {
  side: Side;
  /** Counted from 1, in the order that affixes are taken off. */
  layer: number;
  /** The letters that the signature saves by spelling each stem and affix once (Goldsmith 2001). */
  robustness: number;
}

const robustnessOf = ({ affixes, stems }: Signature): number =>
  (stems.length - 1) * affixes.join("").length + (affixes.length - 1) * stems.join("").length;

/** A signature is stored as a line of its affixes, a tab and its stems. */
const lineOf = ({ affixes, stems }: Signature): string => `${affixes.join(" ")}\t${stems.join(" ")}\n`;

function signatureOf(line: string): Signature {
  const [affixes, stems] = line.split("\t");
  return { affixes: affixes.split(" "), stems: stems.split(" ") };
}

/** Takes affixes off a word in layers, one at most in each. The words of a layer are the stems of the one before. */
export class SignatureSegmenter implements Segmenter {
  readonly kind = "signatures";
  /** By layer. */
  readonly sides: readonly Side[];
  private readonly layers: readonly Layer[];
  private readonly affixes: Affixes[];

  constructor(layers: readonly Layer[]) {
    this.layers = layers;
    this.sides = layers.map(({ side }) => side);
    this.affixes = layers.map((layer) => new Affixes(layer));
  }

  static load(stored: Stored): SignatureSegmenter {
    return new SignatureSegmenter(
      settingsOf(stored, Settings).sides.map((side, index) => {
        const lines = new TextDecoder().decode(arrayOf(stored, `layer${index + 1}`, Uint8Array)).split("\n");
        return { side, signatures: lines.slice(0, -1).map(signatureOf) };
      }),
    );
  }

  store(): Stored {
    const bytesOf = ({ signatures }: Layer) => new TextEncoder().encode(signatures.map(lineOf).join(""));
    const arrays = Object.fromEntries(this.layers.map((layer, index) => [`layer${index + 1}`, bytesOf(layer)]));
    return { kind: this.kind, settings: { sides: this.sides }, arrays };
  }

  /** The signatures of all layers, most robust first. */
  signatures(): ListedSignature[] {
    const listed = this.layers.flatMap(({ side, signatures }, index) =>
      structuredClone(signatures).map((found) => ({
        side,
        layer: index + 1,
        ...found,
        robustness: robustnessOf(found),
      })),
    );
    return listed.sort((a, b) => b.robustness - a.robustness);
  }

  cuts(word: string): number[] {
    return cutLetterRuns(word, (run, isPrefix) => this.cutRun(run, isPrefix));
  }

  private cutRun(run: string, isPrefix: boolean): number[] {
    const cuts: number[] = [];
    let start = 0;
    let rest = run;
    for (const affixes of this.affixes) {
      if (isPrefix && affixes.side === "suffix") continue;
      const stem = affixes.stemOf(rest);
      if (stem === rest) continue;
      if (affixes.side === "prefix") start += rest.length - stem.length;
      cuts.push(affixes.side === "prefix" ? start : start + stem.length);
      rest = stem;
    }
    return cuts.sort((a, b) => a - b);
  }
}
