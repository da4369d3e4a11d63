import { IzwiError, inFile } from "../core/errors.ts";
import { type LanguageProfile, languageProfile, parseProfile } from "../text/language.ts";
import { readLines } from "../text/lines.ts";
import { openText } from "./input.ts";

/** The profile that `--lang` names: a language's code, or the path of a `.json` file. */
export async function readLanguage(codeOrPath?: string): Promise<LanguageProfile> {
  if (codeOrPath === undefined || !/[./\\]/.test(codeOrPath)) return languageProfile(codeOrPath);
  if (!/\.json$/i.test(codeOrPath))
    throw new IzwiError(`--lang takes a code such as zul, or a .json file, not "${codeOrPath}"`);
  const lines = await readLines(openText(codeOrPath));
  return inFile(codeOrPath, () => parseProfile(parseJson(lines.join("\n"))));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = /at position (\d+)/.exec(message)?.[1];
    const line = position === undefined ? undefined : text.slice(0, Number(position)).split("\n").length;
    throw new IzwiError(`a language profile must be JSON (${message.replace(/\s+/g, " ")})`, { line });
  }
}
