// The one container for every kind of model. docs/model-file.md describes the format.
import CRC32 from "crc-32";
import * as v from "valibot";
import { type NumberArray, sum } from "./arrays.ts";
import { IzwiError } from "./errors.ts";
import { mapValues, type Stored } from "./model.ts";

export const FORMAT_VERSION = 1;

/** CRC-32, unsigned. Node has a faster one than the default. */
export type Checksum = (bytes: Uint8Array) => number;
const portableChecksum: Checksum = (bytes) => CRC32.buf(bytes) >>> 0;

const LENGTH_BYTES = 8;
const MAX_HEADER_BYTES = 16 * 2 ** 20;
const DTYPES = { F64: Float64Array, F32: Float32Array, I32: Int32Array, U8: Uint8Array };
type Dtype = keyof typeof DTYPES;
const dtypeNames = Object.keys(DTYPES) as Dtype[];

/** A stored model, with each array's checksum in the array's place. */
interface Outline {
  kind: string;
  settings: Record<string, unknown>;
  arrays: Record<string, number>;
  parts: Record<string, Outline>;
}

const Outline: v.GenericSchema<Outline> = v.object({
  kind: v.string(),
  settings: v.record(v.string(), v.unknown()),
  arrays: v.record(v.string(), v.number()),
  parts: v.record(
    v.string(),
    v.lazy(() => Outline),
  ),
});
const Offset = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const Sections = v.record(
  v.string(),
  v.object({ dtype: v.picklist(dtypeNames), shape: v.tuple([Offset]), data_offsets: v.tuple([Offset, Offset]) }),
);
type Sections = v.InferOutput<typeof Sections>;
const Header = v.looseObject({
  __metadata__: v.object({
    format: v.literal("izwi"),
    version: v.literal(String(FORMAT_VERSION)),
    model: v.string(),
    crc32: v.string(),
  }),
});

const utf8 = (text: string) => new TextEncoder().encode(text);
const bytesOf = (array: NumberArray) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
const headerChecksum = (model: string, sections: unknown, checksum: Checksum) =>
  String(checksum(utf8(model + JSON.stringify(sections))));
const damaged = (what: string) => new IzwiError(`the model file is ${what}; copy or train it again`);

/** The bytes of a model file, in chunks that share the model's own memory. */
export function encodeModelFile(stored: Stored, checksum = portableChecksum): Uint8Array[] {
  const arrays: [string, NumberArray][] = [];
  const outline = ({ kind, settings, arrays: own = {}, parts = {} }: Stored, path: string): Outline => ({
    kind,
    settings,
    arrays: mapValues(own, (array, name) => {
      arrays.push([path + name, array]);
      return checksum(bytesOf(array));
    }),
    parts: mapValues(parts, (part, name) => outline(part, `${path}${name}/`)),
  });
  const model = JSON.stringify(outline(stored, "/"));

  // Widest first: every array is then aligned, with no padding between them.
  arrays.sort(([, a], [, b]) => b.BYTES_PER_ELEMENT - a.BYTES_PER_ELEMENT);
  const sections: Sections = {};
  let offset = 0;
  for (const [path, array] of arrays) {
    const dtype = dtypeNames.find((name) => array instanceof DTYPES[name]) as Dtype;
    sections[path] = { dtype, shape: [array.length], data_offsets: [offset, offset + array.byteLength] };
    offset += array.byteLength;
  }

  const crc32 = headerChecksum(model, sections, checksum);
  const metadata = { format: "izwi", version: String(FORMAT_VERSION), model, crc32 };
  const json = utf8(JSON.stringify({ __metadata__: metadata, ...sections }));
  const header = new Uint8Array(LENGTH_BYTES + 8 * Math.ceil(json.length / 8)).fill(" ".charCodeAt(0));
  new DataView(header.buffer).setBigUint64(0, BigInt(header.length - LENGTH_BYTES), true);
  header.set(json, LENGTH_BYTES);
  return [header, ...arrays.map(([, array]) => bytesOf(array))];
}

/** Eight hexadecimal digits that tell one stored model from another. */
export function fingerprintOf(stored: Stored): string {
  const [header] = encodeModelFile(stored);
  return portableChecksum(header).toString(16).padStart(8, "0");
}

/** The bytes in a model's arrays: its size in a file, less a small header. */
export function storedBytes({ arrays = {}, parts = {} }: Stored): number {
  return sum([...Object.values(arrays).map((array) => array.byteLength), ...Object.values(parts).map(storedBytes)]);
}

/** The model in a file. Its arrays are views of `file`, and each is checked when it is first used. */
export function decodeModelFile(file: Uint8Array, checksum = portableChecksum): Stored {
  const bytes = file.byteOffset % 8 === 0 ? file : new Uint8Array(file);
  const { outline, sections, dataStart } = readHeader(bytes, checksum);
  const data = bytes.subarray(dataStart);
  const expected = Object.values(sections).reduce((end, section) => Math.max(end, section.data_offsets[1]), 0);
  if (data.length !== expected) {
    throw damaged(
      `${data.length < expected ? "cut off" : "too long"} (${bytes.length} bytes, not ${dataStart + expected})`,
    );
  }

  const open = (path: string, crc32: number): NumberArray => {
    const section = sections[path];
    const raw = section && data.subarray(...section.data_offsets);
    if (!raw || checksum(raw) !== crc32) throw damaged(`damaged (the checksum of ${path} is wrong)`);
    const Type = DTYPES[section.dtype];
    return new Type(raw.buffer as ArrayBuffer, raw.byteOffset, raw.length / Type.BYTES_PER_ELEMENT);
  };
  const revive = ({ kind, settings, arrays, parts }: Outline, path: string): Stored => {
    const lazily = (crc32: number, name: string): PropertyDescriptor => {
      let array: NumberArray | undefined;
      return { enumerable: true, get: () => (array ??= open(path + name, crc32)) };
    };
    return {
      kind,
      settings,
      arrays: Object.defineProperties({}, mapValues(arrays, lazily)),
      parts: mapValues(parts, (part, name) => revive(part, `${path}${name}/`)),
    };
  };
  return revive(outline, "/");
}

function readHeader(bytes: Uint8Array, checksum: Checksum) {
  const decode = (end: number) => new TextDecoder().decode(bytes.slice(LENGTH_BYTES, end));
  const signature = '{"__metadata__":{"format":"izwi","version":"';
  const opening = decode(LENGTH_BYTES + signature.length + 8);
  if (!opening.startsWith(signature)) throw new IzwiError("not an izwi model file");
  const version = Number.parseInt(opening.slice(signature.length), 10);
  if (version > FORMAT_VERSION) {
    throw new IzwiError(
      `the model file has format version ${version}, and this izwi reads up to ${FORMAT_VERSION}; upgrade izwi`,
    );
  }

  const dataStart = LENGTH_BYTES + Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true));
  if (dataStart > Math.min(bytes.length, MAX_HEADER_BYTES)) throw damaged("cut off or damaged in its header");
  try {
    const { __metadata__: metadata, ...sections } = v.parse(Header, JSON.parse(decode(dataStart)));
    v.assert(v.literal(headerChecksum(metadata.model, sections, checksum)), metadata.crc32);
    return { outline: v.parse(Outline, JSON.parse(metadata.model)), sections: v.parse(Sections, sections), dataStart };
  } catch {
    throw damaged("damaged in its header");
  }
}
