import { loadSegmenter, loadTextModel, scoreLines, segmentText, trainTextModel } from "../dist/index.js";
import { openText, readModel } from "../dist/node/index.js";
import {
  IZWI,
  linesOf,
  lmplz,
  onPath,
  pathOf,
  printHeading,
  printRow,
  race,
  run,
  sizeOf,
  spmTrain,
  writeLines,
} from "./harness.js";

const ROUNDS = 5;
const seconds = (time) => `${time.toFixed(time < 0.01 ? 3 : 2)} s`;

/** Whole commands beside their peers, the library, and the size of a model, on the scratch folder's train.txt. */
export async function speed() {
  const hasSentencePiece = onPath("spm_train", "spm_encode");
  const hasKenlm = onPath("lmplz", "build_binary", "query");
  const compare = async (job, ours, peer, rounds = ROUNDS) => {
    const [mine, theirs] = await race(rounds, `${IZWI} ${ours}`, ...(peer ? [peer] : []));
    printRow(job, seconds(mine), ...(peer ? [seconds(theirs), (theirs / mine).toFixed(1)] : ["not on PATH", ""]));
  };

  printHeading("Command", "izwi", "Peer", "Times faster");
  for (const method of ["unigram", "bpe"]) {
    const train = `segment train train.txt --method ${method} --vocab-size 8000 -o ${method}.izwi`;
    await compare(`Train 8,000 ${method} pieces`, train, hasSentencePiece && spmTrain("train.txt", method, 8000), 2);
    const apply = `segment apply -m ${method}.izwi train.txt`;
    await compare(
      `Cut the text into ${method} pieces`,
      apply,
      hasSentencePiece && "spm_encode --model=peer.model < train.txt",
    );
  }

  run(`${IZWI} segment apply -m bpe.izwi train.txt > pieces.txt`);
  const lines = linesOf("pieces.txt");
  const split = Math.floor(0.75 * lines.length);
  writeLines("seen.txt", lines.slice(0, split));
  writeLines("new.txt", Array.from({ length: 8 }, () => lines.slice(split)).flat());
  writeLines("line.txt", lines.slice(-1));
  const train = "lm train seen.txt --unit token --order 6";
  const query = (text) => hasKenlm && `query -v sentence peer.probing < ${text}`;
  await compare(
    "Text to a loadable 6-gram",
    `${train} -o m.izwi`,
    hasKenlm && `${lmplz("seen.txt")} && build_binary peer.arpa peer.probing`,
    3,
  );
  await compare("Load it and score", "lm score -m m.izwi new.txt", query("new.txt"));
  await compare("The same on one thread", "lm score -m m.izwi new.txt --threads 1", query("new.txt"));
  await compare("Load it and score one line", "lm score -m m.izwi line.txt", query("line.txt"));

  printHeading("Library, warm, one thread", "Time");
  const model = await readModel(pathOf("m.izwi"), loadTextModel);
  const segmenter = await readModel(pathOf("unigram.izwi"), loadSegmenter);
  const calls = {
    "Train the 6-gram": () => trainTextModel(openText(pathOf("seen.txt")), { unit: "token", order: 6 }),
    "Load it": () => readModel(pathOf("m.izwi"), loadTextModel),
    "Score the text": () => scoreLines(model, openText(pathOf("new.txt"))),
    "Score one line": () => scoreLines(model, lines.slice(-1)),
    "Cut the text into unigram pieces": async () => {
      for await (const _ of segmentText(segmenter, openText(pathOf("train.txt"))));
    },
  };
  for (const [job, call] of Object.entries(calls))
    printRow(job, `${(1000 * (await race(3, call))[0]).toPrecision(3)} ms`);

  printHeading("The 6-gram", "Bytes per n-gram", "Bits per character on new text");
  const ngrams = model.component().unitModel.ngrams.reduce((a, b) => a + b);
  writeLines("new.txt", lines.slice(split));
  for (const option of ["", "--quantize 8", "--quantize 6"]) {
    run(`${IZWI} ${train} ${option} -o m.izwi`);
    const { bitsPerCharacter } = JSON.parse(run(`${IZWI} lm eval -m m.izwi new.txt --json`));
    printRow(`izwi ${option}`.trim(), (sizeOf("m.izwi") / ngrams).toFixed(1), bitsPerCharacter.toFixed(4));
  }
  for (const option of hasKenlm ? ["probing", "trie", "-q 8 -b 8 -a 22 trie"] : []) {
    run(`build_binary ${option} peer.arpa peer.binary`);
    printRow(`KenLM ${option}`, (sizeOf("peer.binary") / ngrams).toFixed(1), "");
  }
}
