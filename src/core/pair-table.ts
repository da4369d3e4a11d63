/** A slot holds the two keys and the value. */
const WIDTH = 3;

/** Maps pairs of 32-bit integers to integers other than 0, by open addressing. */
export class PairTable {
  private size = 0;
  private slots: Int32Array;
  private shift: number;

  constructor(expectedSize: number) {
    this.shift = Math.clz32(2 * expectedSize + 1);
    this.slots = new Int32Array(WIDTH * 2 ** (32 - this.shift));
  }

  /** The pair's value, or 0. */
  get(first: number, second: number): number {
    return this.slots[this.find(first, second) + 2];
  }

  /** The pair's value, which becomes `value` if it had none. */
  add(first: number, second: number, value: number): number {
    const { slots } = this;
    const slot = this.find(first, second);
    if (slots[slot + 2] !== 0) return slots[slot + 2];
    slots[slot] = first;
    slots[slot + 1] = second;
    slots[slot + 2] = value;
    if (2 * WIDTH * ++this.size > slots.length) this.grow();
    return value;
  }

  /** Sets the pair's value, and gives the one it had, or 0. */
  swap(first: number, second: number, value: number): number {
    const slot = this.find(first, second);
    const old = this.slots[slot + 2];
    if (old === 0) this.add(first, second, value);
    else this.slots[slot + 2] = value;
    return old;
  }

  clear(): void {
    if (this.size > 0) this.slots.fill(0);
    this.size = 0;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    this.shift--;
    this.size = 0;
    for (let slot = 0; slot < old.length; slot += WIDTH) {
      if (old[slot + 2] !== 0) this.add(old[slot], old[slot + 1], old[slot + 2]);
    }
  }

  private find(first: number, second: number): number {
    const { slots } = this;
    let slot = WIDTH * (hashPair(first, second) >>> this.shift);
    while (slots[slot + 2] !== 0 && (slots[slot] !== first || slots[slot + 1] !== second)) {
      slot += WIDTH;
      if (slot === slots.length) slot = 0;
    }
    return slot;
  }
}

/** Its high bits are the well-mixed ones. */
export const hashPair = (first: number, second: number): number =>
  (Math.imul(first, 0x9e3779b1) + Math.imul(second, 0x85ebca6b)) | 0;
