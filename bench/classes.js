import { IZWI, onPath, printRow, race, run, sizeOf } from "./harness.js";

export const CLASS_COLUMNS = ["Corpus", "Model", "Bits per character", "Of the n-gram's", "Size"];

const RECIPES = ["", "--classes 500", "--classes 500 --clustering brown", "--classes 500 --class-form direct"];
const ALONE = ["--classes 500 --alone", "--classes 500 --class-form direct --alone"];
const TIMED = "--unit token --type class --classes 500 --order 3";

/** Class models beside the n-gram model of the same words, on the scratch folder's test.txt; then beside clustercat. */
export async function classes(name) {
  const measure = (flags, baseline) => {
    run(`${IZWI} lm train train.txt ${flags} -o model.izwi`);
    const bits = JSON.parse(run(`${IZWI} lm eval -m model.izwi test.txt --json`)).bitsPerCharacter;
    const size = `${(sizeOf("model.izwi") / 1e6).toFixed(0)} MB`;
    printRow(name, `\`${flags}\``, bits.toFixed(3), (bits / (baseline ?? bits)).toFixed(3), size);
    return bits;
  };
  const words = measure("--unit word --dev dev.txt");
  for (const recipe of [...RECIPES, ...ALONE])
    measure(`--unit word --dev dev.txt --type class ${recipe}`.trim(), words);
  measure(TIMED, measure("--unit token --order 3"));
  if (!onPath("clustercat")) return;
  const [ours, peer] = await race(
    2,
    `${IZWI} lm train train.txt ${TIMED} --threads 2 -o model.izwi`,
    "clustercat -j 2 -c 500 --in train.txt --out classes.tsv",
  );
  console.error(`${name}, 500 classes: izwi ${ours.toFixed(1)} s, clustercat ${peer.toFixed(1)} s`);
}
