import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { udhrLines } from "../scripts/udhr.js";
import { trainTextModel } from "../src/lm/trainer.ts";
import { CheckpointFolder } from "../src/node/checkpoints.ts";
import { build } from "../src/pack/build.ts";
import { Predictor } from "../src/predict/index.ts";
import { SpellChecker } from "../src/spell/index.ts";
import { bin, izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const zulu = udhrLines("zul");
const texts = [file("train.txt", zulu.slice(12).join("\n")), "--dev", file("dev.txt", zulu.slice(0, 12).join("\n"))];
const training = ["lm", "train", ...texts, "--type", "neural", "--hidden", 32, "--minutes", 0.2];
const SUCCESS = { status: 0, stderr: "" };

it("trains the same network on any number of threads, and reports its loss curve", () => {
  const flags = ["--steps", 20, "--related", file("xho.txt", udhrLines("xho").join("\n")), "--report", file("r.html")];
  for (const threads of [1, 3])
    expect(izwi([...training, ...flags, "--threads", threads, "-o", file(`m${threads}`)])).toMatchObject(SUCCESS);
  expect(readFileSync(file("m3")).equals(readFileSync(file("m1")))).toBe(true);
  expect(readFileSync(file("r.html"), "utf8")).toContain("<svg");
  expect(izwi(["info", file("m1")]).stdout).toContain("steps = 20");
  const scored = [1, 2].map((threads) =>
    izwi(["lm", "score", "-m", file("m1"), file("dev.txt"), "--threads", threads]),
  );
  expect(scored[1]).toEqual({ ...SUCCESS, stdout: scored[0].stdout });
});

it("goes on after it was killed, and then leaves no checkpoints", async () => {
  const command = (output) => [...training, "--steps", 60, "--threads", 1, "-o", file(output)].map(String);
  const child = spawn(process.execPath, [bin, ...command("resumed")]);
  const exit = once(child, "exit");
  const isSaved = () => readdirSync(file("resumed.resume")).some((name) => name.endsWith(".izwi-stage"));
  await vi.waitFor(() => expect(child.exitCode !== null || isSaved()).toBe(true), { timeout: 30_000, interval: 5 });
  child.kill("SIGKILL");
  await exit;
  for (const output of ["resumed", "whole"]) expect(izwi(command(output))).toMatchObject(SUCCESS);
  expect(readFileSync(file("resumed")).equals(readFileSync(file("whole")))).toBe(true);
  expect(existsSync(file("whole.resume"))).toBe(false);
});

it("will not write its report over its model or its text", () => {
  for (const report of [file("new"), file("train.txt")])
    expect(izwi([...training, "--steps", 1, "-o", file("new"), "--report", report]).status).toBe(2);
  expect(existsSync(file("new"))).toBe(false);
});

it("takes a checkpoint with a damaged part for none", async () => {
  const folder = new CheckpointFolder(file("stages"));
  const part = { kind: "weights", settings: {}, arrays: { values: new Float32Array(64) } };
  await folder.save("one", { kind: "training", settings: {}, parts: { part } });
  expect(await folder.load("one")).toBeDefined();
  const bytes = readFileSync(file("stages/one.izwi-stage"));
  writeFileSync(file("stages/one.izwi-stage"), bytes.with(-1, 1));
  expect(await folder.load("one")).toBeUndefined();
});

it.each(["neural", "best"])("a %s model serves prediction and spelling", async (type) => {
  const text = zulu.flatMap((line, at) => (at % 8 === 0 ? [line, "Izingane zidlala ngaphandle"] : [line]));
  const { language, words, threshold } = (await build(text, { maxSize: 100e3 })).pack;
  const textModel = await trainTextModel(text, { type, steps: 10, minutes: 0.1 });
  const pack = { language, textModel, words, threshold };
  expect(new Predictor(pack).predict("Izingane zidlala ", { top: 1 }).words).toEqual(["ngaphandle"]);
  const findings = new SpellChecker(pack, { strictness: 5 }).check("Izingane zidlaal ngaphandle");
  expect(findings.find(({ word }) => word === "zidlaal").suggestions[0]).toBe("zidlala");
});
