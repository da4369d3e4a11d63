export { readGoldFiles } from "./gold.ts";
export { openText, type ReadOptions } from "./input.ts";
export { readLanguage } from "./languages.ts";
export { readModel, writeModel } from "./models.ts";
export { writeAtomically } from "./output.ts";
export { writeReport } from "./report.ts";
export { ThreadPool } from "./threads.ts";
export { readTokenizer } from "./tokenizers.ts";
