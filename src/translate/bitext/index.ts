export type { Bitext, LanguagePair } from "./bitext.ts";
export { type BitextInput, readBitext } from "./read.ts";
