export { IzwiError } from "./core/errors.ts";
export type { Executor, Task } from "./core/executor.ts";
export type { Job, Progress } from "./core/job.ts";
export type { Model, Stored } from "./core/model.ts";
export { decodeModelFile, encodeModelFile } from "./core/model-file.ts";
export * from "./lm/index.ts";
export * from "./pack/index.ts";
export * from "./segment/index.ts";
export * from "./text/index.ts";
