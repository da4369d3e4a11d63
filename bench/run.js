import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ACCURACY_COLUMNS, accuracy } from "./accuracy.js";
import { alignment } from "./alignment.js";
import { CLASS_COLUMNS, classes } from "./classes.js";
import { families } from "./families.js";
import { pathOf, printHeading, quoted } from "./harness.js";
import { kernels } from "./kernels.js";
import { ocr } from "./ocr.js";
import { PREDICTION_COLUMNS, prediction } from "./prediction.js";
import { segmentation } from "./segmentation.js";
import { sizes } from "./sizes.js";
import { speed } from "./speed.js";
import { spelling } from "./spelling.js";
import { translation } from "./translation.js";

const USAGE = `Usage: npm run bench -- speed|accuracy|spelling|prediction|ocr|sizes|classes FOLDER...
       npm run bench -- families [--minutes N] FOLDER...    (the minutes are for each folder)
       npm run bench -- kernels
       npm run bench -- segmentation FOLDER    (of labelled words: see docs/benchmarks.md)
       npm run bench -- alignment SOURCE TARGET [GOLD]    (beside eflomal, if it is on PATH)
       npm run bench -- translation FOLDER SOURCE TARGET [FLAG...]    (train, dev and test sets named by two codes)

Each folder holds train.txt, dev.txt and test.txt, and its name starts with the language's code, as in zul-news.
KenLM (lmplz, build_binary, query) and SentencePiece (spm_train, spm_encode) are used if they are on PATH.
spelling uses hunspell on PATH, with its dictionaries on DICPATH, and a folder's corrections.tsv if it has one.
classes races clustercat if it is on PATH.
ocr needs tesseract and text2image on PATH, and the font Liberation Serif.`;

const [part, ...folders] = process.argv.slice(2);
const minutes = part === "families" && folders[0] === "--minutes" ? folders.splice(0, 2)[1] : undefined;
if (part === "kernels") process.exit(kernels());
if (part === "alignment" && folders.length >= 2) process.exit(await alignment(...folders));
if (part === "translation" && folders.length >= 3) process.exit(await translation(...folders));
if (part === "segmentation" && folders.length === 1) process.exit(await segmentation(folders[0]));
if (
  !["speed", "accuracy", "spelling", "prediction", "ocr", "sizes", "classes", "families"].includes(part) ||
  folders.length === 0
) {
  console.error(USAGE);
  process.exit(2);
}

if (part === "accuracy") printHeading(...ACCURACY_COLUMNS);
if (part === "classes") printHeading(...CLASS_COLUMNS);
if (part === "prediction") printHeading(...PREDICTION_COLUMNS);
for (const folder of folders) {
  for (const file of ["train.txt", "dev.txt", "test.txt"])
    writeFileSync(pathOf(file), readFileSync(join(folder, file)));
  const name = basename(folder);
  if (part === "ocr") ocr(quoted(name.split("-")[0]));
  else if (part === "prediction") await prediction(name, quoted(name.split("-")[0]));
  else if (part === "classes") await classes(name);
  else if (part === "families") families(name, quoted(name.split("-")[0]), minutes);
  else if (part === "sizes") sizes(quoted(name.split("-")[0]));
  else if (part === "spelling") await spelling(folder, name, name.split("-")[0]);
  else await (part === "speed" ? speed() : accuracy(name, quoted(name.split("-")[0])));
}
