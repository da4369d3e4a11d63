import { LONGEST_WORD } from "../channel/letters.ts";
import { IzwiError } from "../core/errors.ts";
import { checkpoint, type Job } from "../core/job.ts";
import { nameOf, readLines, type Text } from "../text/lines.ts";
import { Tokenizer } from "../text/tokens.ts";
import { checkTop, DEFAULT_TOP, type PredictionModels, Predictor } from "./predictor.ts";
import { RECENT_LENGTH } from "./recent.ts";
import { TypingSession } from "./session.ts";
import { withoutFinalMarks, wordsOf } from "./words.ts";

export interface PredictionEvaluationOptions {
  /** How many words are offered. The default is 3. */
  top?: number;
  /** Type in a `TypingSession`, so that words which were passed over make room. The word list then does the same. */
  session?: boolean;
  /** Let the predictor see the lines before each. */
  document?: boolean;
}

export interface PredictionEvaluation {
  /** The share of keys that need not be pressed. */
  keystrokesSaved: number;
  /** The same for the commonest known words that begin with what is typed. */
  wordListKeystrokesSaved: number;
  /** The shares of words that were offered before their first letter, and before their last. */
  nextWordRate: number;
  offeredRate: number;
  words: number;
  /** Without prediction: one for each letter, and one for the space after each word. */
  keystrokes: number;
  /** How the figures were made. */
  signature: string;
}

/** Types a text, taking each word as soon as it is offered. That costs a key and adds the space; case is ignored. */
export async function evaluatePrediction(
  models: PredictionModels,
  text: Text,
  options: PredictionEvaluationOptions & Job = {},
): Promise<PredictionEvaluation> {
  const { top = DEFAULT_TOP, session = false, document = false } = options;
  checkTop(top);
  const predictor = new Predictor(models);
  const tokenizer = new Tokenizer(models.language);
  const formOf = (word: string) => tokenizer.orthography.lookupForm(word);
  const { lexicon } = models.words;
  const lines = await readLines(text);
  const total = { words: 0, keystrokes: 0, pressed: 0, pressedWithList: 0, next: 0, offered: 0 };
  let earlier = "";
  for (const [done, written] of lines.entries()) {
    const line = written.normalize().trim().replace(/\s+/g, " ");
    for (const { text: whole, start: index } of wordsOf(line, tokenizer)) {
      // Numbers are never offered, so only the ngo of ngo-2010 counts.
      const word = withoutFinalMarks(whole.split(/\p{N}/u, 1)[0]);
      if (word === "") continue;
      await checkpoint(options, "typing", done, lines.length);
      const left = earlier + line.slice(Math.max(0, index - RECENT_LENGTH), index);
      const [letters, form] = [[...word], formOf(word)];
      const typing = new TypingSession(predictor, { top });
      const pressed = keysFor(letters, (typed) => {
        const { words } = session ? typing.moveTo(left + typed) : predictor.predict(left + typed, { top });
        return words.some((offer) => formOf(offer) === form);
      });
      const passed = new Set<string>();
      total.pressedWithList += keysFor(letters, (typed) => {
        const listed = lexicon.completions(formOf(typed), top + passed.size);
        const offers = listed.filter((offer) => !passed.has(offer)).slice(0, top);
        if (session) for (const offer of offers) passed.add(offer);
        return offers.includes(form);
      });
      total.words++;
      total.keystrokes += letters.length + 1;
      total.pressed += pressed;
      if (pressed === 1) total.next++;
      if (pressed <= letters.length) total.offered++;
    }
    if (document && line !== "") earlier = `${earlier}${line}\n`.slice(-RECENT_LENGTH);
  }
  const { words, keystrokes } = total;
  if (words === 0) throw new IzwiError("there are no words to type; give at least one", { file: nameOf(text) });
  return {
    keystrokesSaved: 1 - total.pressed / keystrokes,
    wordListKeystrokesSaved: 1 - total.pressedWithList / keystrokes,
    nextWordRate: total.next / words,
    offeredRate: total.offered / words,
    words,
    keystrokes,
    signature: `top:${top}|context:${document ? "document" : "line"}|session:${session ? "yes" : "no"}|case:ignored`,
  };
}

/** The keys that a word and its space take. */
function keysFor(letters: string[], isOffered: (typed: string) => boolean): number {
  for (let count = 0; count < Math.min(letters.length, LONGEST_WORD); count++) {
    if (isOffered(letters.slice(0, count).join(""))) return count + 1;
  }
  return letters.length + 1;
}
