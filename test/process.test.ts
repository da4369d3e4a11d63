// The command among other programs: pipes, signals and threads.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, watch } from "node:fs";
import { text } from "node:stream/consumers";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { udhrLines } from "../scripts/udhr.js";
import { bin, izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const sample = ["zul", "xho", "sna", "ven", "tsn", "eng"].flatMap(udhrLines).join("\n");
const long = file("long.txt", `${sample}\n`.repeat(Math.ceil(1.2e6 / sample.length)));
const model = file("model.izwi");
const score = ["lm", "score", "-m", model];

beforeAll(() => {
  izwi(["lm", "train", "--unit", "character", "--order", 9, "-o", model], sample);
}, 60_000);

function start(args) {
  const child = spawn(process.execPath, [bin, ...args]);
  onTestFinished(() => void child.kill());
  return { child, ended: once(child, "exit") };
}

test("a long text scores the same on one thread and on two", () => {
  const [one, two] = [1, 2].map((threads) => izwi([...score, long, long, "--threads", threads]).stdout.split("\n"));
  expect(one).toHaveLength(2 * readFileSync(long, "utf8").split("\n").length - 1);
  expect(two).toEqual(one);
});

test("a program can send a line and wait for its score", async () => {
  const { child, ended } = start(score);
  let answers = "";
  for (const line of ["abantu\n", "\n", "bonke\r\n"]) {
    child.stdin.write(line);
    answers += (await once(child.stdout, "data"))[0];
  }
  child.stdin.end();
  expect(await ended).toEqual([0, null]);
  expect(answers).toBe(izwi(score, "abantu\n\nbonke").stdout);
});

test("a bad byte ends the command, though its input is still open", async () => {
  const { child, ended } = start(score);
  child.stdin.write(Buffer.from("b\xe1\n", "latin1"));
  expect(await ended).toEqual([2, null]);
});

test("a reader that leaves early, as head does, causes no error", async () => {
  const { child, ended } = start([...score, long, long, "--threads", "1"]);
  const errors = text(child.stderr);
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect([await ended, await errors]).toEqual([[0, null], ""]);
});

test.each(["SIGINT", "SIGTERM"])("%s during an export leaves the old file and no draft", async (signal) => {
  mkdirSync(file(signal));
  const output = file(`${signal}/old.arpa`, "old");
  const watcher = watch(file(signal));
  const { child, ended } = start(["lm", "export", "-m", model, "-o", output]);
  await once(watcher, "change");
  child.kill(signal);
  watcher.close();
  expect(await ended).toEqual([null, signal]);
  expect(readdirSync(file(signal))).toEqual(["old.arpa"]);
  expect(readFileSync(output, "utf8")).toBe("old");
});
