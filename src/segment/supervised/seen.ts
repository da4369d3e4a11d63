import type { Gold } from "../gold.ts";

/** The labelled words: for each, how many rows gave each analysis. An analysis is its morphs with spaces between. */
export class SeenAnalyses {
  readonly byWord = new Map<string, Map<string, number>>();

  static ofGold({ words }: Gold): SeenAnalyses {
    const seen = new SeenAnalyses();
    for (const { word, analyses } of words) for (const morphs of analyses) seen.add(word, morphs.join(" "), 1);
    return seen;
  }

  static fromBytes(bytes: Uint8Array): SeenAnalyses {
    const seen = new SeenAnalyses();
    for (const row of new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes).split("\n")) {
      const [word, output, times] = row.split("\t");
      seen.add(word, output, Number(times));
    }
    return seen;
  }

  of(word: string): ReadonlyMap<string, number> | undefined {
    return this.byWord.get(word);
  }

  rows(): [word: string, output: string, times: number][] {
    return [...this.byWord].flatMap(([word, labels]) =>
      Array.from(labels, (label): [string, string, number] => [word, ...label]),
    );
  }

  toBytes(): Uint8Array {
    return new TextEncoder().encode(
      this.rows()
        .map((row) => row.join("\t"))
        .join("\n"),
    );
  }

  private add(word: string, output: string, times: number): void {
    const labels = this.byWord.get(word) ?? new Map<string, number>();
    this.byWord.set(word, labels.set(output, (labels.get(output) ?? 0) + times));
  }
}
