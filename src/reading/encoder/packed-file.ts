// Reads dist/reader.bin, which scripts/build-reader/pack.js writes in the safetensors format.

export interface Tensor {
  readonly shape: readonly number[];
  /** A view of the file, not a copy. */
  readonly bytes: Uint8Array;
}

export interface PackedFile {
  readonly version: string;
  readonly layers: number;
  tensor(name: string): Tensor;
}

/** The file's two models share their vocabulary, their embeddings and the kernel. */
export type ModelName = "quotes" | "statements";

export function openPackedFile(file: Uint8Array, model: ModelName): PackedFile {
  // Floats can be viewed only at a multiple of four bytes.
  const { buffer, byteOffset } = file.byteOffset % 4 === 0 ? file : new Uint8Array(file);
  const headerBytes = new DataView(buffer).getUint32(byteOffset, true);
  const header = JSON.parse(new TextDecoder().decode(file.subarray(8, 8 + headerBytes)));
  const tensors = new Map<string, Tensor>();
  for (const name of Object.keys(header).filter((name) => name !== "__metadata__")) {
    const [start, end] = header[name].data_offsets;
    const bytes = new Uint8Array(buffer, byteOffset + 8 + headerBytes + start, end - start);
    tensors.set(name, { shape: header[name].shape, bytes });
  }
  return {
    version: header.__metadata__[model],
    layers: [...tensors.keys()].filter((name) => name.startsWith(model) && name.endsWith(".query")).length,
    tensor(name) {
      const tensor = tensors.get(`${model}/${name}`) ?? tensors.get(name);
      if (!tensor) throw new Error(`The reader's model has no "${name}".`);
      return tensor;
    },
  };
}

export const rowsOf = ({ shape }: Tensor): number => shape[0] ?? 0;
export const columnsOf = ({ shape }: Tensor): number => shape[1] ?? 0;
export const floatsOf = ({ bytes }: Tensor): Float32Array =>
  new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
