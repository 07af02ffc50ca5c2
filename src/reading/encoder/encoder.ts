import { openNetwork } from "./network.ts";
import { type ModelName, openPackedFile, rowsOf } from "./packed-file.ts";
import { wordPieces } from "./word-pieces.ts";

/** A small transformer that gives a row of numbers for each piece of a text. */
export interface Encoder {
  /** A short hash of the trained adapters. */
  readonly version: string;
  /** How many outputs each position has. */
  readonly width: number;
  /** WordPiece ids of one word (lower-cased, accents stripped as BERT uncased does; punctuation split; [UNK] if none fit). */
  piecesOf(word: string): readonly number[];
  /**
   * One row of `width` head outputs for each position. `features[i]` lists rows of the trained feature table, which
   * are added to position i's word+position+type-0 embedding before the embedding LayerNorm.
   * At most 512 positions; the caller adds [CLS]/[SEP].
   */
  run(ids: readonly number[], features: readonly (readonly number[])[]): Float32Array;
}

/** Opens the bytes of dist/reader.bin, and keeps them: they must not change afterwards. */
export function openEncoder(bytes: Uint8Array, model: ModelName): Encoder {
  const file = openPackedFile(bytes, model);
  return {
    version: file.version,
    width: rowsOf(file.tensor("head")),
    piecesOf: wordPieces(new TextDecoder().decode(file.tensor("vocabulary").bytes)),
    run: openNetwork(file),
  };
}
