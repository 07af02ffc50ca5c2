// BERT's forward pass, as calls to the kernel. Each call is short, because an engine starts WebAssembly in a slow
// form and can swap in the optimised one only between calls.
import { addEmbeddings } from "./embeddings.ts";
import { startKernel } from "./kernel.ts";
import { columnsOf, type PackedFile, rowsOf } from "./packed-file.ts";

const FLOAT = 4;
const SHORT = 2;
/** The kernel multiplies by this many outputs at a time. Positions are padded to a multiple of it. */
const PANEL = 8;
const HEAD_SIZE = 32;
/** Queries and keys stay within this, so that HEAD_SIZE of their products fit a 32-bit sum. */
const SCORE_LIMIT = 8191;
/** Added to the scores of padding, so that nothing attends to it. */
const IGNORED = -1e30;

export type Network = (ids: readonly number[], features: readonly (readonly number[])[]) => Float32Array;

export function openNetwork(file: PackedFile): Network {
  const longest = rowsOf(file.tensor("positions"));
  const size = columnsOf(file.tensor("positions"));
  const innerSize = rowsOf(file.tensor("layer.0.up"));
  const width = rowsOf(file.tensor("head"));
  const widest = Math.max(innerSize, width, longest);
  const stride = size * FLOAT;
  const { kernel, at } = startKernel(file.tensor("kernel").bytes, {
    state: longest * stride,
    change: longest * stride,
    query: longest * stride,
    key: longest * stride,
    value: longest * stride,
    // Holds in turn the attention scores, the inner layer and the outputs.
    wide: longest * widest * FLOAT,
    // The left-hand side of a product.
    inputs: longest * widest * SHORT,
    inputScales: longest * FLOAT,
    // The right-hand side. Weights are copied in as they are needed, so that the model is in memory only once.
    weights: widest * size,
    panels: Math.max(widest * PANEL, longest * HEAD_SIZE) * SHORT,
    scales: widest * FLOAT,
    biases: widest * FLOAT,
    mask: longest * FLOAT,
    zeros: HEAD_SIZE * FLOAT,
  });
  const memory = new Uint8Array(kernel.memory.buffer);
  const floats = (address: number, count: number) => new Float32Array(memory.buffer, address, count);
  const load = (name: string, address: number) => memory.set(file.tensor(name).bytes, address);

  /** Makes `from` the input of the `linear` calls that follow, as finely as 32-bit sums of 8-bit weights allow. */
  function setInputs(from: number, rows: number, depth: number): void {
    const limit = Math.min(32767, Math.floor(2 ** 31 / 128 / depth));
    kernel.quantise(from, depth * FLOAT, rows, depth, limit, at.inputs, at.inputScales);
  }

  function linear(name: string, rows: number, to: number): void {
    const outputs = rowsOf(file.tensor(name));
    const depth = columnsOf(file.tensor(name));
    load(name, at.weights);
    load(`${name}.scales`, at.scales);
    load(`${name}.bias`, at.biases);
    for (let first = 0; first < outputs; first += PANEL) {
      const offset = first * FLOAT;
      kernel.widen(at.weights + first * depth, PANEL * depth, at.panels);
      kernel.multiply(
        at.inputs,
        at.inputScales,
        rows,
        depth,
        at.panels,
        at.scales + offset,
        at.biases + offset,
        to + offset,
        outputs * FLOAT,
      );
    }
  }

  /** Multiplies the inputs by panels that are laid out already, with their scales. */
  function product(rows: number, depth: number, outputs: number, biases: number, to: number, toStride: number): void {
    for (let first = 0; first < outputs; first += PANEL) {
      const offset = first * FLOAT;
      const panel = at.panels + first * depth * SHORT;
      kernel.multiply(
        at.inputs,
        at.inputScales,
        rows,
        depth,
        panel,
        at.scales + offset,
        biases + offset,
        to + offset,
        toStride,
      );
    }
  }

  /** Each head's result takes the place of its queries. */
  function attend(rows: number): void {
    for (let head = 0; head < stride; head += HEAD_SIZE * FLOAT) {
      kernel.quantise(at.key + head, stride, rows, HEAD_SIZE, SCORE_LIMIT, at.inputs, at.scales);
      kernel.keyPanels(at.inputs, rows, HEAD_SIZE, at.panels);
      kernel.quantise(at.query + head, stride, rows, HEAD_SIZE, SCORE_LIMIT, at.inputs, at.inputScales);
      product(rows, HEAD_SIZE, rows, at.mask, at.wide, rows * FLOAT);
      kernel.softmax(at.wide, rows, rows, 1 / Math.sqrt(HEAD_SIZE), at.inputs, at.inputScales);
      kernel.valuePanels(at.value + head, stride, rows, HEAD_SIZE, at.panels, at.scales);
      product(rows, rows, HEAD_SIZE, at.zeros, at.query + head, stride);
    }
  }

  function addAndNormalise(name: string, rows: number): void {
    load(`${name}.weight`, at.scales);
    load(`${name}.bias`, at.biases);
    kernel.addAndNormalise(at.state, at.change, rows, size, at.scales, at.biases);
  }

  function layer(name: string, rows: number): void {
    setInputs(at.state, rows, size);
    linear(`${name}.query`, rows, at.query);
    linear(`${name}.key`, rows, at.key);
    linear(`${name}.value`, rows, at.value);
    attend(rows);
    setInputs(at.query, rows, size);
    linear(`${name}.attended`, rows, at.change);
    addAndNormalise(`${name}.attendedNorm`, rows);

    setInputs(at.state, rows, size);
    linear(`${name}.up`, rows, at.wide);
    for (let row = 0; row < rows; row++) kernel.gelu(at.wide + row * innerSize * FLOAT, innerSize);
    setInputs(at.wide, rows, innerSize);
    linear(`${name}.down`, rows, at.change);
    addAndNormalise(`${name}.outputNorm`, rows);
  }

  return (ids, features) => {
    if (ids.length > longest) throw new RangeError(`The encoder takes ${longest} positions, not ${ids.length}.`);
    if (ids.length === 0) return new Float32Array();
    const rows = Math.ceil(ids.length / PANEL) * PANEL;
    floats(at.mask, rows).fill(0).fill(IGNORED, ids.length);
    floats(at.state, rows * size).fill(0);
    addEmbeddings(file, ids, features, floats(at.change, rows * size).fill(0));
    addAndNormalise("embeddingNorm", rows);
    for (let index = 0; index < file.layers; index++) layer(`layer.${index}`, rows);
    setInputs(at.state, rows, size);
    linear("head", rows, at.wide);
    return floats(at.wide, ids.length * width).slice();
  };
}
