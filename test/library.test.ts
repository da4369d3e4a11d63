// The built package, by the names that a user's program imports.
import { getEventListeners } from "node:events";
import { build, encodeModelFile, IzwiError, loadModel, loadTextModel, scoreLines, trainTextModel } from "izwi";
import { openText, readModel, ThreadPool, writeModel } from "izwi/node";
import { afterAll, expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { udhrLines } from "../scripts/udhr.js";
import { scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const lines = udhrLines("zul").slice(0, 30);
const executor = new ThreadPool(2);
afterAll(() => executor.close());

const bytesOf = (model) => Buffer.concat(encodeModelFile(model.store()));

test.each(Object.keys(manifest.exports))("the entry %s loads", async (entry) => {
  expect(Object.keys(await import(`izwi${entry.slice(1)}`))).not.toEqual([]);
});

test("a pack built from a file on threads is the one built from lines in place, and survives its file", async () => {
  const { pack } = await build(openText(file("zul.txt", lines.join("\n"))), { executor });
  await writeModel(file("zul.izwi"), pack);
  expect(bytesOf(await readModel(file("zul.izwi"), loadModel)).equals(bytesOf((await build(lines)).pack))).toBe(true);
  const model = await readModel(file("zul.izwi"), loadTextModel);
  expect(await scoreLines(model, lines)).toEqual(await scoreLines(pack.textModel, lines));
});

test.each([
  ["in place", undefined],
  ["on threads", executor],
])("a build %s can be cancelled once it is under way", async (_, executor) => {
  const controller = new AbortController();
  const onProgress = ({ stage, done }) => stage === "comparing units" && done === 1 && controller.abort("stop");
  await expect(build(lines, { executor, signal: controller.signal, onProgress })).rejects.toBe("stop");
});

test("one pool scores with one model after another, and leaves no listeners on the signal", async () => {
  const long = `${lines.join("\n")}\n`.repeat(250);
  const { signal } = new AbortController();
  expect(long.length).toBeGreaterThan(2 ** 20);
  for (const unit of ["word", "syllable"]) {
    const model = await trainTextModel(lines, { unit, order: 2 });
    const scores = await scoreLines(model, long, { executor, signal });
    expect(scores.slice(-lines.length)).toEqual(await scoreLines(model, lines));
    await expect(scoreLines(model, long, { executor, signal: AbortSignal.abort("stop") })).rejects.toBe("stop");
  }
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

test("a refusal on a thread is still an IzwiError", async () => {
  const input = { model: { kind: "text-model", settings: {} }, block: new Uint8Array(0) };
  await expect(executor.run({ name: "cost units" }, input)).rejects.toBeInstanceOf(IzwiError);
});

test("a number of threads that makes no sense is refused", () => {
  expect(() => new ThreadPool(0)).toThrow("the number of threads must be a whole number from 1");
});
