// The safetensors format: the length of a JSON header in 8 bytes, the header, then the tensors' bytes.
import { closeSync, openSync, readSync } from "node:fs";

/** @typedef {{ shape: number[], values: Float32Array }} Floats */
/** @typedef {{ shape: number[], values: Float32Array | Int8Array | Uint8Array }} Tensor */

/**
 * The F32 and F16 tensors of a file, by name.
 * @param {Buffer} file
 */
export function readFloats(file) {
  const dataStart = 8 + file.readUInt32LE(0);
  /** @type {Map<string, Floats>} */
  const tensors = new Map();
  for (const [name, entry] of Object.entries(JSON.parse(file.toString("utf8", 8, dataStart)))) {
    if (entry.dtype !== "F32" && entry.dtype !== "F16") continue;
    const [start, end] = entry.data_offsets;
    const { buffer } = new Uint8Array(file.subarray(dataStart + start, dataStart + end));
    const values =
      entry.dtype === "F32" ? new Float32Array(buffer) : Float32Array.from(new Uint16Array(buffer), fromHalf);
    tensors.set(name, { shape: entry.shape, values });
  }
  return tensors;
}

/** @param {number} bits A sign, 5 bits of exponent and 10 of fraction. */
function fromHalf(bits) {
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  if (exponent === 31) throw new Error("A weight is infinite or not a number.");
  return (bits >> 15 ? -1 : 1) * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

/**
 * A file's metadata, without reading its tensors. Undefined if the file is missing or damaged.
 * @param {string} path
 * @returns {Record<string, string> | undefined}
 */
export function readMetadata(path) {
  const start = Buffer.alloc(65536);
  try {
    const file = openSync(path, "r");
    readSync(file, start);
    closeSync(file);
    return JSON.parse(start.toString("utf8", 8, 8 + start.readUInt32LE(0))).__metadata__;
  } catch {
    return undefined;
  }
}

/**
 * @param {Record<string, Tensor>} tensors
 * @param {Record<string, string>} metadata
 */
export function toSafetensors(tensors, metadata) {
  // Floats go first, so that each lies at a multiple of four bytes.
  const entries = Object.entries(tensors).sort(
    ([, a], [, b]) => b.values.BYTES_PER_ELEMENT - a.values.BYTES_PER_ELEMENT,
  );
  /** @type {Record<string, unknown>} */
  const header = { __metadata__: metadata };
  let end = 0;
  for (const [name, { shape, values }] of entries) {
    const dtype = values instanceof Float32Array ? "F32" : values instanceof Int8Array ? "I8" : "U8";
    header[name] = { dtype, shape, data_offsets: [end, end + values.byteLength] };
    end += values.byteLength;
  }
  const json = JSON.stringify(header);
  const padded = Buffer.from(json.padEnd(Math.ceil(json.length / 8) * 8));
  const length = Buffer.alloc(8);
  length.writeUInt32LE(padded.length);
  const data = entries.map(([, { values }]) => new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
  return Buffer.concat([length, padded, ...data]);
}
