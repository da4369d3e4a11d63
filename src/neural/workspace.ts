import { IzwiError } from "../core/errors.ts";
import { KERNELS_BASE64 } from "./compiled.ts";

type Kernel = (...numbers: number[]) => number;
type KernelName =
  | "adam"
  | "addRows"
  | "cellBackward"
  | "cellForward"
  | "combine"
  | "dropout"
  | "multiply"
  | "packColumns"
  | "packRows"
  | "softmax"
  | "squaredNorm"
  | "sumRows";

const PAGE = 2 ** 16;
const CACHE_LINE = 64;
/** Addresses must fit in a signed 32-bit integer. */
const MOST_BYTES = 2 ** 31 - PAGE;

let compiled: WebAssembly.Module | undefined;

/** The kernels with a memory of their own. Nothing in it is freed until the whole workspace is unreachable. */
export class Workspace {
  readonly kernels: Record<KernelName, Kernel>;
  /** The whole memory. These views are replaced when it grows, so keep none across an allocation. */
  floats = new Float32Array();
  integers = new Int32Array();
  private readonly memory: WebAssembly.Memory;
  /** The first page holds the kernels' own data. */
  private used = PAGE;

  constructor() {
    compiled ??= new WebAssembly.Module(Uint8Array.from(atob(KERNELS_BASE64), (byte) => byte.charCodeAt(0)));
    const { memory, ...kernels } = new WebAssembly.Instance(compiled).exports;
    this.memory = memory as WebAssembly.Memory;
    this.kernels = kernels as Record<KernelName, Kernel>;
  }

  /** The address of so many bytes of zeros. */
  allocate(bytes: number): number {
    const address = this.used;
    this.used += Math.ceil(bytes / CACHE_LINE) * CACHE_LINE;
    if (this.used > MOST_BYTES) throw new IzwiError("the network needs over 2 GB of memory; make it smaller");
    const lacking = this.used - this.memory.buffer.byteLength;
    if (lacking > 0) {
      this.memory.grow(Math.ceil(lacking / PAGE));
      this.floats = new Float32Array(this.memory.buffer);
      this.integers = new Int32Array(this.memory.buffer);
    }
    return address;
  }
}
