import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/**
 * Node 20 can hang as it exits: it waits for a compiler thread, which waits for a collection that nothing is left to
 * run. That takes a collection being overdue, as it is soon after a large model was read, so one is run first.
 */
export function settleHeap(): void {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc()");
}
