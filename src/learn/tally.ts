/** Counts things by their 32-bit hashes, in one array of (hash, count + 1) pairs that can be stored as it is. */
export class Tally {
  slots: Int32Array;
  private size = 0;

  constructor(slots: Int32Array = new Int32Array(1024)) {
    this.slots = slots;
  }

  count(hash: number): number {
    const stored = this.slots[this.find(hash) + 1];
    return stored === 0 ? 0 : stored - 1;
  }

  /** Gives the new count. */
  add(hash: number, amount: number): number {
    const { slots } = this;
    const slot = this.find(hash);
    const isNew = slots[slot + 1] === 0;
    slots[slot] = hash;
    slots[slot + 1] += isNew ? amount + 1 : amount;
    if (isNew && 3 * ++this.size > slots.length) this.grow();
    return slots[slot + 1] - 1;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    this.size = 0;
    for (let slot = 0; slot < old.length; slot += 2) if (old[slot + 1] !== 0) this.add(old[slot], old[slot + 1] - 1);
  }

  private find(hash: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = (hash ^ (hash >>> 15)) & mask;
    while (slots[slot + 1] !== 0 && slots[slot] !== hash) slot = (slot + 2) & mask;
    return slot;
  }
}
