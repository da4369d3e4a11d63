import { crc32 } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { IzwiError } from "./errors.ts";
import { mapValues } from "./model.ts";
import { decodeModelFile, encodeModelFile, FORMAT_VERSION, storedBytes } from "./model-file.ts";

const name = fc.constantFrom("a", "costs", "0", "1", "ũ");
const array = fc.oneof(fc.uint8Array(), fc.int32Array(), fc.float32Array(), fc.float64Array());
const modelOf = (parts) =>
  fc.record({
    kind: fc.string(),
    settings: fc.dictionary(name, fc.oneof(fc.integer(), fc.string({ unit: "binary" }))),
    arrays: fc.dictionary(name, array, { maxKeys: 3 }),
    parts,
  });
const anyModel = modelOf(fc.dictionary(name, modelOf(fc.constant({})), { maxKeys: 2 }));

const fileOf = (stored, checksum = undefined) => new Uint8Array(Buffer.concat(encodeModelFile(stored, checksum)));
const inFull = ({ arrays, parts, ...rest }) => ({ ...rest, arrays: { ...arrays }, parts: mapValues(parts, inFull) });
const read = (file) => inFull(decodeModelFile(file));

const sample = fileOf({
  kind: "outer",
  settings: { order: 3, vowel: "ũ" },
  arrays: { bytes: Uint8Array.of(1, 2, 3), weights: Float64Array.of(0.5) },
  parts: { inner: { kind: "inner", settings: {}, arrays: { ids: Int32Array.of(-1, 7) } } },
});

function isRefused(file) {
  try {
    read(file);
    return false;
  } catch (error) {
    return error instanceof IzwiError;
  }
}

test("a model comes back, wherever its bytes lie and whichever CRC-32 wrote it", () => {
  fc.assert(
    fc.property(anyModel, fc.nat(8), (stored, offset) => {
      const file = fileOf(stored, crc32);
      const room = new Uint8Array(offset + file.length);
      room.set(file, offset);
      expect(read(room.subarray(offset))).toEqual(stored);
    }),
  );
});

test("the layout is safetensors: a length, a JSON header, then aligned arrays with no gaps", () => {
  const widths = { F64: 8, F32: 4, I32: 4, U8: 1 };
  fc.assert(
    fc.property(anyModel, (stored) => {
      const file = Buffer.from(fileOf(stored));
      const dataStart = 8 + Number(file.readBigUint64LE(0));
      const { __metadata__: metadata, ...sections } = JSON.parse(file.toString("utf8", 8, dataStart));
      expect(Object.values(metadata).filter((value) => typeof value !== "string")).toEqual([]);
      let end = 0;
      for (const { dtype, shape, data_offsets } of Object.values(sections)) {
        expect((dataStart + end) % widths[dtype]).toBe(0);
        expect(data_offsets).toEqual([end, end + shape[0] * widths[dtype]]);
        end = data_offsets[1];
      }
      expect([dataStart + end, end]).toEqual([file.length, storedBytes(stored)]);
    }),
  );
});

test.each([1, 2, 4, 8, 16, 32, 64, 128, 255])("any byte flipped by %i is refused", (mask) => {
  expect([...sample.keys()].filter((at) => !isRefused(sample.with(at, sample[at] ^ mask)))).toEqual([]);
});

test("a file of any other length is refused", () => {
  expect([...sample.keys()].filter((length) => !isRefused(sample.slice(0, length)))).toEqual([]);
  expect(() => read(sample.slice(0, -1))).toThrow("cut off");
  expect(() => read(Uint8Array.of(...sample, 0))).toThrow("too long");
});

test("a newer version asks for an upgrade, and another file is told apart", () => {
  const text = Buffer.from(sample).toString("latin1");
  const newer = text.replace(`"version":"${FORMAT_VERSION}"`, `"version":"${FORMAT_VERSION + 1}"`);
  expect(() => read(Buffer.from(newer, "latin1"))).toThrow("upgrade izwi");
  expect(() => read(Buffer.from("sawubona\n"))).toThrow("not an izwi model file");
});

test("an array is a view of the file, and is checked only when it is used", () => {
  const file = sample.with(-1, 9);
  const { arrays } = decodeModelFile(file);
  expect(arrays.weights.buffer).toBe(file.buffer);
  expect(() => arrays.bytes).toThrow("the checksum of /bytes is wrong");
});
