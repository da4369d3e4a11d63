import { withRoom } from "./arrays.ts";

/** Rewrites each id as a list of ids, such as a word as its pieces. The work is done once for each distinct id. */
export class Expansion {
  size = 0;
  private starts = new Int32Array(256);
  private targets = new Int32Array(256);
  private output = new Int32Array(0);
  private oneToOne = true;

  /** Sets what the next id, `size`, stands for. */
  push(targets: readonly number[]): void {
    let end = this.starts[this.size++];
    if (this.size === this.starts.length) this.starts = withRoom(this.starts, this.size + 1);
    if (end + targets.length > this.targets.length) this.targets = withRoom(this.targets, end + targets.length);
    for (const target of targets) this.targets[end++] = target;
    this.starts[this.size] = end;
    if (targets.length !== 1) this.oneToOne = false;
  }

  of(id: number): Int32Array {
    return this.targets.subarray(this.starts[id], this.starts[id + 1]);
  }

  lengthOf(id: number): number {
    return this.starts[id + 1] - this.starts[id];
  }

  /** The ids rewritten. The result is only valid until the next call: fresh memory costs more than filling it does. */
  apply(ids: Int32Array): Int32Array {
    const { starts, targets } = this;
    const length = this.oneToOne ? ids.length : expandedLength(ids, starts);
    this.output = withRoom(this.output, length);
    const output = this.output.subarray(0, length);
    return this.oneToOne ? gather(ids, targets, output) : expand(ids, starts, targets, output);
  }
}

function gather(ids: Int32Array, targets: Int32Array, gathered: Int32Array): Int32Array {
  for (let at = 0; at < ids.length; at++) gathered[at] = targets[ids[at]];
  return gathered;
}

function expandedLength(ids: Int32Array, starts: Int32Array): number {
  let length = 0;
  for (let at = 0; at < ids.length; at++) length += starts[ids[at] + 1] - starts[ids[at]];
  return length;
}

function expand(ids: Int32Array, starts: Int32Array, targets: Int32Array, expanded: Int32Array): Int32Array {
  for (let at = 0, written = 0; at < ids.length; at++) {
    const end = starts[ids[at] + 1];
    for (let from = starts[ids[at]]; from < end; from++) expanded[written++] = targets[from];
  }
  return expanded;
}
