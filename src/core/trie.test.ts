import fc from "fast-check";
import { expect, it } from "vitest";
import { Trie } from "./trie.ts";

const LARGEST = 90;
const symbol = fc.oneof(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: LARGEST }));
const keyLists = fc.uniqueArray(fc.array(symbol, { minLength: 1, maxLength: 4 }), {
  selector: String,
  maxLength: 150,
  size: "max",
});

it("has a node for each prefix of a key, and no other", () => {
  fc.assert(
    fc.property(keyLists, (keys) => {
      const trie = new Trie(Int32Array.from(keys.flatMap((key) => [...key, 0])), LARGEST);
      const found = new Map();
      const walk = (node, prefix) => {
        found.set(String(prefix), trie.keyAt(node));
        for (let symbol = 0; symbol <= LARGEST; symbol++) {
          if (trie.child(node, symbol) !== 0) walk(trie.child(node, symbol), [...prefix, symbol]);
        }
      };
      walk(Trie.ROOT, []);
      const expected = new Map([["", 0]]);
      for (const key of keys) for (const end of key.keys()) expected.set(String(key.slice(0, end)), 0);
      for (const [index, key] of keys.entries()) expected.set(String(key), index + 1);
      expect([...found].sort()).toEqual([...expected].sort());
    }),
  );
});
