// Merges the adapters into the pretrained weights, and quantises them into the file that src/reading/encoder/ opens.
import { toSafetensors } from "./safetensors.js";

/** @typedef {import("./safetensors.js").Floats} Floats */
/** @typedef {import("./safetensors.js").Tensor} Tensor */

/** Our name for each matrix of a layer, and the pretrained model's. */
export const MATRICES = {
  query: "attention.self.query",
  key: "attention.self.key",
  value: "attention.self.value",
  attended: "attention.output.dense",
  up: "intermediate.dense",
  down: "output.dense",
};
const PANEL = 8;

/**
 * @param {object} parts
 * @param {Map<string, Floats>} parts.pretrained
 * @param {Record<string, Map<string, Floats>>} parts.models  the adapters of each model, by its name
 * @param {Uint8Array} parts.vocabulary
 * @param {Uint8Array} parts.kernel
 * @param {Record<string, string>} parts.metadata
 */
export function pack({ pretrained, models, vocabulary, kernel, metadata }) {
  const base = lookUpIn(pretrained, "The pretrained model has");
  const words = quantised(base("embeddings.word_embeddings.weight"));
  /** @type {Record<string, Tensor>} */
  const tensors = {
    words: words.integers,
    "words.scales": words.scales,
    positions: withFirstRow(
      base("embeddings.position_embeddings.weight"),
      base("embeddings.token_type_embeddings.weight"),
    ),
    vocabulary: { shape: [vocabulary.length], values: vocabulary },
    kernel: { shape: [kernel.length], values: kernel },
  };
  for (const [model, adapters] of Object.entries(models)) {
    for (const [name, tensor] of Object.entries(adapted(base, adapters))) tensors[`${model}/${name}`] = tensor;
  }
  return toSafetensors(tensors, metadata);
}

/** @type {(base: (name: string) => Floats, adapters: Map<string, Floats>) => Record<string, Tensor>} */
function adapted(base, adapters) {
  const trained = lookUpIn(adapters, "The adapters have");
  /** @type {Record<string, Tensor>} */
  const tensors = { features: trained("features") };
  /** @type {(name: string, weights: Floats) => void} */
  const addLinear = (name, weights) => {
    const { integers, scales } = quantised(weights);
    tensors[name] = inPanels(integers);
    tensors[`${name}.scales`] = scales;
    tensors[`${name}.bias`] = trained(`${name}.bias`);
  };
  /** @param {string} name */
  const addNorm = (name) => {
    for (const part of [`${name}.weight`, `${name}.bias`]) tensors[part] = trained(part);
  };

  addNorm("embeddingNorm");
  let layers = 0;
  do {
    const layer = `layer.${layers}`;
    for (const [ours, theirs] of Object.entries(MATRICES)) {
      const name = `${layer}.${ours}`;
      addLinear(name, merged(base(`encoder.${layer}.${theirs}.weight`), trained(`${name}.b`), trained(`${name}.a`)));
    }
    addNorm(`${layer}.attendedNorm`);
    addNorm(`${layer}.outputNorm`);
  } while (adapters.has(`layer.${++layers}.query.a`));
  addLinear("head", trained("head.weight"));
  return tensors;
}

/** @type {(tensors: Map<string, Floats>, owner: string) => (name: string) => Floats} */
const lookUpIn = (tensors, owner) => (name) => {
  const tensor = tensors.get(name);
  if (!tensor) throw new Error(`${owner} no F16 or F32 tensor "${name}".`);
  return tensor;
};

/**
 * Adds the first row of `other` to every row. All our text is of BERT's first token type.
 * @type {(matrix: Floats, other: Floats) => Floats}
 */
function withFirstRow({ shape, values }, other) {
  const [, columns = 0] = shape;
  return { shape, values: values.map((value, i) => value + (other.values[i % columns] ?? 0)) };
}

/**
 * base + b·a, a low-rank adaptation (Hu and others, 2021).
 * @type {(base: Floats, b: Floats, a: Floats) => Floats}
 */
function merged(base, b, a) {
  const [rows = 0, columns = 0] = base.shape;
  const [rank = 0] = a.shape;
  if (`${b.shape},${a.shape}` !== `${[rows, rank, rank, columns]}`) {
    throw new Error(`Adapters of [${b.shape}] and [${a.shape}] do not fit a matrix of [${base.shape}].`);
  }
  const values = base.values.slice();
  const right = a.values;
  for (let row = 0; row < rows; row++) {
    for (let k = 0; k < rank; k++) {
      const factor = b.values[row * rank + k] ?? 0;
      for (let i = row * columns, j = k * columns; j < (k + 1) * columns; i++, j++) {
        values[i] = (values[i] ?? 0) + factor * (right[j] ?? 0);
      }
    }
  }
  return { shape: base.shape, values };
}

/**
 * 8-bit integers, and for each row the scale that turns them back.
 * @param {Floats} matrix
 */
function quantised({ shape, values }) {
  const [rows = 0, columns = 0] = shape;
  const integers = new Int8Array(values.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const end = (row + 1) * columns;
    let largest = 0;
    for (let i = row * columns; i < end; i++) largest = Math.max(largest, Math.abs(values[i] ?? 0));
    const scale = largest / 127 || 1;
    for (let i = row * columns; i < end; i++) integers[i] = Math.round((values[i] ?? 0) / scale);
    scales[row] = scale;
  }
  return { integers: { shape, values: integers }, scales: { shape: [rows], values: scales } };
}

/**
 * Puts weights in the order that model/kernel/multiply.ts describes.
 * @param {Tensor} matrix
 */
function inPanels({ shape, values }) {
  const [rows = 0, columns = 0] = shape;
  if (rows % PANEL !== 0) throw new Error(`A matrix needs a multiple of ${PANEL} outputs, not ${rows}.`);
  const panels = new Int8Array(values.length);
  let next = 0;
  for (let first = 0; first < rows; first += PANEL) {
    for (let column = 0; column < columns; column += 2) {
      for (let row = first; row < first + PANEL; row++) {
        panels[next++] = values[row * columns + column] ?? 0;
        panels[next++] = values[row * columns + column + 1] ?? 0;
      }
    }
  }
  return { shape, values: panels };
}
