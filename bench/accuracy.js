import { IZWI, lmplz, onPath, printRow, race, run, sizeOf, spmTrain } from "./harness.js";

export const ACCURACY_COLUMNS = ["Corpus", "KenLM", "izwi", "Lower by", "Build", "Pack", "Mixture"];

/** `izwi build` on the scratch folder's train.txt and dev.txt, measured on its test.txt, beside KenLM. */
export async function accuracy(name, language) {
  const [time] = await race(
    1,
    `${IZWI} build train.txt --dev dev.txt --lang ${language} -o pack.izwi --report pack.html`,
  );
  const { bitsPerCharacter, characters, components } = JSON.parse(run(`${IZWI} lm eval -m pack.izwi test.txt --json`));
  const peer = onPath("lmplz", "query", "spm_train", "spm_encode") ? kenlmBits(language) / characters : undefined;
  printRow(
    name,
    peer?.toFixed(3) ?? "not on PATH",
    bitsPerCharacter.toFixed(3),
    peer ? `${(100 * (1 - bitsPerCharacter / peer)).toFixed(1)}%` : "",
    `${time.toFixed(0)} s`,
    `${(sizeOf("pack.izwi") / 1e6).toFixed(0)} MB`,
    components.map(({ unit }) => unit).join(", "),
  );
}

/** The better of two 6-grams: over 500 unigram pieces, and over syllables. KenLM does not pay to spell unknown units. */
function kenlmBits(language) {
  run(`${spmTrain("train.txt", "unigram", 500)} --max_sentence_length=100000`);
  run(`${IZWI} segment train --method vowel --lang ${language} -o vowel.izwi`);
  const cutters = ["spm_encode --model=peer.model", `${IZWI} segment apply -m vowel.izwi`];
  const bits = cutters.map((cut) => {
    run(`${cut} < train.txt > pieces.txt && ${lmplz("pieces.txt")}`);
    const totals = run(`${cut} < test.txt | query -v sentence peer.arpa`).matchAll(/^Total: (\S+)/gm);
    return [...totals].reduce((sum, [, log10]) => sum - log10 * Math.log2(10), 0);
  });
  return Math.min(...bits);
}
