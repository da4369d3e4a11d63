import { execSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const scratch = mkdtempSync(join(tmpdir(), "izwi-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const quoted = (path) => `'${path.replaceAll("'", "'\\''")}'`;
export const IZWI = `${quoted(process.execPath)} ${quoted(fileURLToPath(new URL("../dist/bin/izwi.js", import.meta.url)))}`;

export const pathOf = (name) => join(scratch, name);
export const sizeOf = (name) => statSync(pathOf(name)).size;
export const linesOf = (name) => readFileSync(pathOf(name), "utf8").split("\n").slice(0, -1);
export const writeLines = (name, lines) => writeFileSync(pathOf(name), `${lines.join("\n")}\n`);

export const onPath = (...programs) => programs.every((program) => spawnSync("which", [program]).status === 0);

/** Runs a shell command in the scratch folder, and gives its output. */
export const run = (command) =>
  execSync(command, { cwd: scratch, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 30 });

/** The least wall time in seconds of each piece of work. They take turns, so that a busy moment slows them alike. */
export async function race(rounds, ...works) {
  const best = works.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of works.entries()) {
      const start = performance.now();
      await (typeof work === "string" ? run(`(${work}) > /dev/null`) : work());
      best[index] = Math.min(best[index], (performance.now() - start) / 1000);
    }
  }
  return best;
}

export const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

export function printHeading(...cells) {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => "---"));
}

export const spmTrain = (text, method, size) =>
  `spm_train --input=${text} --model_prefix=peer --model_type=${method} --vocab_size=${size} ` +
  "--character_coverage=1.0 --normalization_rule_name=identity --num_threads=2";

export const lmplz = (text) => `lmplz -o 6 -S 1G -T . --discount_fallback < ${text} > peer.arpa`;
