import { type Command, Option } from "commander";
import { openText } from "../node/input.ts";
import { readModel } from "../node/models.ts";
import { count, percent } from "../pack/format.ts";
import { loadPack } from "../pack/kinds.ts";
import { evaluatePrediction, type PredictionEvaluation } from "../predict/evaluate.ts";
import { checkTop, DEFAULT_TOP, Predictor } from "../predict/predictor.ts";
import { TypingSession } from "../predict/session.ts";
import { joinLines, lineBatches } from "../text/lines.ts";
import { encodingOption, jsonOption, modelOption, textArgument, wholeNumber } from "./options.ts";
import { asJson, asTable, emit, withJob } from "./terminal.ts";

interface Flags {
  model: string;
  top: number;
  session?: boolean;
  document?: boolean;
  json?: boolean;
  encoding?: string;
}

export function define(predict: Command): void {
  const command = (name: string, summary: string, isDefault: boolean) =>
    predict
      .command(name, { isDefault })
      .description(summary)
      .addArgument(textArgument())
      .addOption(modelOption())
      .addOption(new Option("--top <n>", "how many words to offer").argParser(wholeNumber).default(DEFAULT_TOP))
      .addOption(jsonOption())
      .addOption(encodingOption());

  command("words", "for each line, the text left of a cursor, print the likeliest words (the default)", true)
    .option("--session", "the lines follow one typist: a word that was passed over makes room for another")
    .action(async (paths: string[], { top, ...flags }: Flags) => {
      checkTop(top);
      const predictor = new Predictor(await readModel(flags.model, loadPack));
      const session = flags.session ? new TypingSession(predictor, { top }) : undefined;
      for await (const lines of lineBatches(openText(paths, flags))) {
        for (const line of lines) {
          const prediction = session?.moveTo(line) ?? predictor.predict(line, { top });
          await emit(flags.json ? asJson(prediction) : joinLines([prediction.words.join("\t")]));
        }
      }
    });

  command("eval", "measure the keystrokes saved on a text, beside a word list", false)
    .option("--session", "let a word that was passed over make room for another")
    .option("--document", "let the predictor see the lines before each")
    .action(async (paths: string[], flags: Flags) => {
      const pack = await readModel(flags.model, loadPack);
      const result = await withJob({}, (job) => evaluatePrediction(pack, openText(paths, flags), { ...flags, ...job }));
      await emit(flags.json ? asJson(result) : summary(result));
    });
}

function summary(evaluation: PredictionEvaluation): string {
  const { words, keystrokes } = evaluation;
  const rows = [
    ["keystrokes saved", percent(evaluation.keystrokesSaved)],
    ["by a word list", percent(evaluation.wordListKeystrokesSaved)],
    ["offered before the first letter", percent(evaluation.nextWordRate)],
    ["offered before the last letter", percent(evaluation.offeredRate)],
    ["text", `${count(words)} words, ${count(keystrokes)} keystrokes`],
    ["signature", evaluation.signature],
  ];
  return asTable(rows, 2);
}
