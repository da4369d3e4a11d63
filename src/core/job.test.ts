import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { inPlace } from "./executor.ts";
import { checkpoint, runEach } from "./job.ts";

const executor = { ...inPlace, threads: 2 };

test("outputs are in the order of the inputs, and progress counts up", async () => {
  const done = [];
  const job = { executor, onProgress: (progress) => done.push(progress.done) };
  const task = { name: "wait", run: (delay) => sleep(delay, delay) };
  expect(await runEach(job, "waiting", task, [20, 1, 2])).toEqual([20, 1, 2]);
  expect(done).toEqual([0, 1, 2, 3]);
});

test("no more tasks start after one has failed", async () => {
  const started = [];
  const slow = sleep(5);
  const run = (input) => {
    started.push(input);
    return input === 0 ? Promise.reject(new Error("no")) : slow;
  };
  await expect(runEach({ executor }, "failing", { name: "fail", run }, [0, 1, 2, 3])).rejects.toThrow("no");
  await slow;
  await sleep(0);
  expect(started).toEqual([0, 1]);
});

test("a busy loop with checkpoints hears a cancellation from the event loop", async () => {
  const controller = new AbortController();
  setTimeout(() => controller.abort("stop"));
  const spin = async () => {
    for (;;) await checkpoint({ signal: controller.signal }, "spinning", 0, 1);
  };
  await expect(spin()).rejects.toBe("stop");
});
