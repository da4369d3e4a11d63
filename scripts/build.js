import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { build } from "rolldown";
import "./kernels.js";

rmSync("dist", { recursive: true, force: true });
execSync("tsc", { stdio: "inherit" });

// The command is bundled because Node takes longer to load a hundred small modules than most commands take to run.
await build({
  input: { izwi: "src/cli/main.ts", worker: "src/node/worker.ts" },
  platform: "node",
  external: ["tinypool", "cli-progress", "linkedom", "@observablehq/plot"],
  optimization: { inlineConst: true },
  output: {
    dir: "dist/bin",
    comments: { jsdoc: false },
    // Each group takes what its files import too. Left alone, every lazily loaded trainer would split these further.
    codeSplitting: {
      groups: [
        { name: "errors", test: /src.core.errors\.ts/, priority: 3 },
        { name: "text", test: /src.(text.(corpus|language|tokens)|core.(job|executor))\.ts/, priority: 2 },
        { name: "models", test: /src.(pack.(kinds|format)|core.model-file)\.ts/, priority: 1 },
      ],
    },
  },
});
