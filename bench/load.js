// Prints the milliseconds from a pack's file to a checked word and a prediction. It runs in a new process, as a page does.
import { loadPack, Predictor, SpellChecker } from "../dist/index.js";
import { readModel } from "../dist/node/index.js";

const start = performance.now();
const pack = await readModel(process.argv[2], loadPack);
new SpellChecker(pack).check("a");
new Predictor(pack).predict("");
console.log(performance.now() - start);
