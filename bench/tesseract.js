// Prints lines of text, degrades the pages, and has Tesseract read them.
import { readFileSync } from "node:fs";
import { parseHTML } from "linkedom";
import { pathOf, run, writeLines } from "./harness.js";

const LINES_ON_A_PAGE = 25;
const HYPOTHESES = 100;
const PRINTING = "--font 'Liberation Serif' --ptsize 10 --xsize 1400 --ysize 1100 --margin 30 --rotate_image=false";
/** Its English word lists would only mislead it. */
const READING = "--psm 6 -c lstm_choice_mode=2 -c hocr_char_boxes=1 -c load_system_dawg=0 -c load_freq_dawg=0";

/** An n-best list for each line, with the line as its reference. */
export function recognise(lines, dotsPerInch) {
  const lists = [];
  for (let at = 0; at < lines.length; at += LINES_ON_A_PAGE) {
    const printed = lines.slice(at, at + LINES_ON_A_PAGE);
    writeLines("page.txt", printed);
    run(
      `text2image --text page.txt --outputbase page --fonts_dir /usr/share/fonts --fontconfig_tmpdir "$PWD" --resolution ${dotsPerInch} ${PRINTING}`,
    );
    run(`OMP_THREAD_LIMIT=1 tesseract page.tif read ${READING} hocr`);
    const { document } = parseHTML(readFileSync(pathOf("read.hocr"), "utf8"));
    const read = [...document.querySelectorAll(".ocr_par > span")];
    if (read.length !== printed.length) throw new Error(`Tesseract found ${read.length} of ${printed.length} lines`);
    lists.push(...read.map((line, index) => ({ hypotheses: cheapest(choicesOn(line)), reference: printed[index] })));
  }
  return lists;
}

/** For each character that Tesseract read: that one at no cost, and the others that it weighed. */
function choicesOn(line) {
  return [...line.querySelectorAll(".ocrx_word")].flatMap((word, index) => [
    ...(index > 0 ? [[{ text: " ", cost: 0 }]] : []),
    ...[...word.children].filter((span) => !span.id).map(choicesFor),
  ]);
}

function choicesFor(character) {
  const listed = character.nextElementSibling?.id ? [...character.nextElementSibling.children] : [];
  // A confidence is 100 less five times the cost, and no lower than 0.
  const choices = listed.map((span) => ({ text: span.textContent, cost: (100 - span.title.split(" ")[1]) / 5 }));
  const read = character.textContent;
  const least = Math.min(...choices.map(({ cost }) => cost));
  const others = choices.filter(({ text }) => text !== read).map(({ text, cost }) => ({ text, cost: cost - least }));
  return [{ text: read, cost: 0 }, ...others];
}

function cheapest(positions) {
  let beam = [{ text: "", cost: 0 }];
  for (const choices of positions) {
    const longer = beam.flatMap((start) =>
      choices.map(({ text, cost }) => ({ text: start.text + text, cost: start.cost + cost })),
    );
    beam = longer.sort((a, b) => a.cost - b.cost).slice(0, HYPOTHESES);
  }
  return beam;
}
