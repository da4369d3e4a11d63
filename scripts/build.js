import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { build } from "rolldown";

rmSync("dist", { recursive: true, force: true });
execSync("tsc", { stdio: "inherit" });

// The command is bundled because Node takes longer to load a hundred small modules than most commands take to run.
await build({
  input: { izwi: "src/cli/main.ts", worker: "src/node/worker.ts" },
  platform: "node",
  external: ["tinypool", "cli-progress", "linkedom", "@observablehq/plot"],
  optimization: { inlineConst: true },
  output: { dir: "dist/bin" },
});
