// Spell checking beside Hunspell, on the same words and the same seeded typos.
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  evaluateSpelling,
  loadPack,
  readCorrections,
  SpellChecker,
  scoreTypos,
  seedTypos,
  Tokenizer,
} from "../dist/index.js";
import { openText, readModel } from "../dist/node/index.js";
import { IZWI, linesOf, onPath, pathOf, printHeading, printRow, quoted, race, run, writeLines } from "./harness.js";

const DICTIONARIES = { zul: "zu_ZA", xho: "xh_ZA", sna: "sn_ZW", swa: "sw_TZ" };
/** Hunspell is too slow for more. */
const TYPOS = 300;
const LINES = 1500;

const percent = (share) => (100 * share).toFixed(1);

function hunspellOn(dictionary) {
  const command = `hunspell -i utf-8 -d ${dictionary}`;
  return {
    command,
    accepted(words) {
      writeLines("words.txt", words);
      const refused = new Set(run(`${command} -l words.txt`).split("\n"));
      return words.filter((word) => !refused.has(word)).length / words.length;
    },
    /** With `-a`, each line's answer ends with an empty line, and a wrong word's begins with & or #. */
    score(cases) {
      writeLines(
        "typos.txt",
        cases.map(({ typo }) => `^${typo}`),
      );
      const answers = run(
        `${command} -a < typos.txt | tail -n +2 | awk '/^$/ { print row; row = ""; next } { row = row $0 }'`,
      ).split("\n");
      const share = (holds) => cases.filter(({ meant }, index) => holds(answers[index], meant)).length / cases.length;
      return {
        caught: share((answer) => /[&#]/.test(answer)),
        first: share((answer, meant) => answer.split(": ")[1]?.split(", ")[0] === meant),
      };
    },
  };
}

export async function spelling(folder, name, language) {
  run(`${IZWI} build train.txt --dev dev.txt --lang ${quoted(language)} -o pack.izwi`);
  const pack = await readModel(pathOf("pack.izwi"), loadPack);
  const hunspell = onPath("hunspell") && language in DICTIONARIES ? hunspellOn(DICTIONARIES[language]) : undefined;
  const tokenizer = new Tokenizer(pack.language);
  const wordsOf = (lines) =>
    lines.flatMap((line) => [...tokenizer.tokens(line)].filter(({ kind }) => kind === "word").map(({ text }) => text));
  const lines = linesOf("test.txt").slice(0, LINES);

  const groups = {
    "one edit": seedTypos(pack, lines, 1).slice(0, TYPOS),
    "two edits": seedTypos(pack, lines, 2).slice(0, TYPOS),
  };
  const corrections = join(folder, "corrections.tsv");
  if (existsSync(corrections)) {
    const pairs = await readCorrections(openText(corrections));
    groups.corrections = pairs
      .slice(0, TYPOS)
      .map(({ wrong, right }) => ({ line: wrong, start: 0, typo: wrong, meant: right }));
  }
  printHeading(`${name}, %`, "izwi", "Hunspell");
  const { accepted, changed, oneEdit } = await evaluateSpelling(pack, lines);
  const lowerCase = wordsOf(lines).filter((word) => /^\p{Ll}+$/u.test(word));
  printRow("lower-case words accepted", percent(accepted), hunspell ? percent(hunspell.accepted(lowerCase)) : "");
  for (const [group, cases] of Object.entries(groups)) {
    const [ours, theirs] = [await scoreTypos(new SpellChecker(pack), cases), hunspell?.score(cases)];
    for (const score of ["caught", "first"])
      printRow(`${group} (${cases.length}): ${score}`, percent(ours[score]), theirs ? percent(theirs[score]) : "");
  }
  printRow(
    "fix: typos mended; made another word; other words changed",
    [oneEdit.fixed, oneEdit.misfixed, changed].map(percent).join("; "),
    "",
  );

  // Each command's time on one word is taken off, so that loading does not count.
  const typos = groups["one edit"].map(({ typo }) => typo);
  const words = wordsOf(linesOf("test.txt")).length;
  writeLines("typos.txt", typos);
  writeLines("one.txt", typos.slice(0, 1));
  const ours = (flags) => `${IZWI} spell check -m pack.izwi ${flags} || [ $? = 1 ]`;
  const commands = [[ours("one.txt"), ours("typos.txt"), ours("test.txt --suggestions 0")]];
  if (hunspell)
    commands.push(["-a < one.txt", "-a < typos.txt", "-l test.txt"].map((flags) => `${hunspell.command} ${flags}`));
  const times = [];
  for (const [index, three] of commands.entries()) times.push(await race(index === 0 ? 3 : 1, ...three));
  printHeading(`${name}, commands`, "izwi", "Hunspell");
  printRow("start, and one word, ms", ...times.map(([one]) => (1000 * one).toFixed(0)));
  printRow(
    "suggestions for a typo, ms",
    ...times.map(([one, all]) => ((1000 * (all - one)) / (typos.length - 1)).toFixed(2)),
  );
  printRow(
    `${words} words of text, thousands a second`,
    ...times.map(([one, , text]) => (words / (text - one) / 1000).toFixed(0)),
  );
}
