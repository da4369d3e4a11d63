// Word alignment beside eflomal: time, and the error rate if there is a gold file.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import {
  ALIGNMENT_MODELS,
  alignWords,
  evaluateLinks,
  pharaohLines,
  SYMMETRIZATIONS,
  symmetrize,
} from "../dist/translate/align/index.js";
import { IZWI, linesOf, onPath, printHeading, printRow, quoted, race, writeLines } from "./harness.js";

const read = (path) => readFileSync(path, "utf8");

export async function alignment(source, target, gold) {
  const hasPeer = onPath("eflomal");
  const ours = `${IZWI} align words ${quoted(resolve(source))} ${quoted(resolve(target))}`;
  const seconds = await race(1, ours, ...(hasPeer ? [eflomal(source, target)] : []));
  printHeading("Aligner", "Seconds");
  for (const [index, time] of seconds.entries()) printRow(["izwi", "eflomal"][index], time.toFixed(2));
  if (gold === undefined) return;

  printHeading("Model", "Symmetrisation", "Error rate", "Precision", "Recall");
  const report = async (name, aligned, methods) => {
    for (const method of methods) {
      const { errorRate, precision, recall } = await evaluateLinks(
        pharaohLines(symmetrize(aligned, method)),
        read(gold),
      );
      printRow(name, method, ...[errorRate, precision, recall].map((share) => (100 * share).toFixed(1)));
    }
  };
  for (const model of ALIGNMENT_MODELS) {
    const aligned = await alignWords(read(source), read(target), { model });
    await report(model, aligned, model === "fertility" ? SYMMETRIZATIONS : SYMMETRIZATIONS.slice(0, 1));
  }
  if (hasPeer) await report("eflomal", eflomalsAlignment(), SYMMETRIZATIONS.slice(1));
}

/** Writes eflomal's input, and gives its command with the defaults of its own Python wrapper. */
function eflomal(source, target) {
  const [pairs] = Object.entries({ source, target }).map(([name, path]) => {
    const ids = new Map();
    const idOf = (word) => ids.get(word) ?? ids.set(word, ids.size).size - 1;
    const lines = read(path).toLowerCase().replace(/\n$/, "").split("\n");
    const rows = lines.map((line) => (line.match(/\S+/g) ?? []).map(idOf));
    writeLines(name, [`${rows.length} ${ids.size}`, ...rows.map((row) => [row.length, ...row].join(" "))]);
    return rows.length;
  });
  const sweeps = Math.max(2, Math.round(5000 / Math.sqrt(pairs)));
  const early = Math.max(2, Math.floor(sweeps / 4));
  return `eflomal -q -m 3 -s source -t target -n 3 -N 0.2 -1 ${early} -2 ${early} -3 ${sweeps} -f forward -r backward`;
}

/** Its two directions as an Alignment, so that they are symmetrised as ours are. */
function eflomalsAlignment() {
  const [forward, backward] = ["forward", "backward"].map((name) =>
    linesOf(name).map((line) => line.match(/\S+/g) ?? []),
  );
  const aligned = { starts: [0], sources: [], targets: [], forward: [], backward: [] };
  for (const pair of forward.keys()) {
    const union = [...new Set([...forward[pair], ...backward[pair]])].map((link) => link.split("-").map(Number));
    for (const [source, target] of union.sort((one, other) => one[0] - other[0] || one[1] - other[1])) {
      aligned.sources.push(source);
      aligned.targets.push(target);
      aligned.forward.push(Number(forward[pair].includes(`${source}-${target}`)));
      aligned.backward.push(Number(backward[pair].includes(`${source}-${target}`)));
    }
    aligned.starts.push(aligned.sources.length);
  }
  return aligned;
}
