import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
execSync("tsc", { stdio: "inherit" });

// The command is bundled because Node takes longer to load a hundred small modules than most commands take to run.
await build({
  entryPoints: { izwi: "src/cli/main.ts", worker: "src/node/worker.ts" },
  outdir: "dist/bin",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: ["tinypool", "cli-progress", "linkedom", "@observablehq/plot"],
  banner: { js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);' },
});
