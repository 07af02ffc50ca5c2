import { columnsOf, floatsOf, type PackedFile, rowsOf } from "./packed-file.ts";

/** Adds to `sums`, a row for each position, the embeddings of its piece, its place and its features. */
export function addEmbeddings(
  file: PackedFile,
  ids: readonly number[],
  features: readonly (readonly number[])[],
  sums: Float32Array,
): void {
  const size = columnsOf(file.tensor("words"));
  const { bytes } = file.tensor("words");
  const words = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  const wordScales = floatsOf(file.tensor("words.scales"));
  const positions = floatsOf(file.tensor("positions"));
  const featureTable = floatsOf(file.tensor("features"));
  const featureCount = rowsOf(file.tensor("features"));

  for (const [position, id] of ids.entries()) {
    const scale = wordScales[id];
    if (scale === undefined) throw new RangeError(`The vocabulary has no piece ${id}.`);
    const sum = sums.subarray(position * size, (position + 1) * size);
    addRow(sum, words, id, scale);
    addRow(sum, positions, position, 1);
    for (const feature of features[position] ?? []) {
      if (!Number.isInteger(feature) || feature < 0 || feature >= featureCount) {
        throw new RangeError(`The model has no feature ${feature}.`);
      }
      addRow(sum, featureTable, feature, 1);
    }
  }
}

function addRow(sum: Float32Array, table: Int8Array | Float32Array, row: number, scale: number): void {
  const start = row * sum.length;
  for (let i = 0; i < sum.length; i++) sum[i] = (sum[i] ?? 0) + (table[start + i] ?? 0) * scale;
}
