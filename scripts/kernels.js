// Compiles the AssemblyScript kernels into a module that needs no file beside it, so that any bundler can take it.
import { writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";

// The @inline decorator is not TypeScript, so the linter could not read kernels that used it.
function inlineAll(module) {
  binaryen.setAlwaysInlineMaxSize(1000);
  module.runPasses(["inlining", "inlining", "inlining"]);
}

const flags =
  "-O3 --noAssert --enable simd --runtime stub --initialMemory 1 --disableWarning 112 --outFile kernels.wasm".split(
    " ",
  );
let binary;
const { error } = await asc.main(["src/neural/kernels/index.ts", ...flags], {
  stderr: process.stderr,
  transforms: [{ afterCompile: inlineAll }],
  writeFile(_, contents) {
    binary = Buffer.from(contents);
  },
});
if (error) throw error;
writeFileSync("src/neural/compiled.ts", `export const KERNELS_BASE64: string = "${binary.toString("base64")}";\n`);
