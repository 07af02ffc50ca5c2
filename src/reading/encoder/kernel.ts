/** The functions of model/kernel/, which describes them. Addresses and strides are in bytes. */
export interface Kernel {
  readonly memory: WebAssembly.Memory;
  quantise(
    from: number,
    stride: number,
    rows: number,
    columns: number,
    limit: number,
    to: number,
    scales: number,
  ): void;
  widen(from: number, count: number, to: number): void;
  multiply(
    left: number,
    leftScales: number,
    rows: number,
    depth: number,
    panel: number,
    scales: number,
    biases: number,
    to: number,
    stride: number,
  ): void;
  keyPanels(from: number, rows: number, columns: number, to: number): void;
  valuePanels(from: number, stride: number, rows: number, columns: number, to: number, scales: number): void;
  softmax(scores: number, rows: number, columns: number, factor: number, to: number, scales: number): void;
  gelu(start: number, count: number): void;
  addAndNormalise(state: number, change: number, rows: number, columns: number, weights: number, biases: number): void;
}

const PAGE_BYTES = 65536;
const CACHE_LINE_BYTES = 64;

/** Starts the kernel with a region of memory for each of `sizes`, in bytes. `at` gives their addresses. */
export function startKernel<Region extends string>(
  code: Uint8Array,
  sizes: Readonly<Record<Region, number>>,
): { readonly kernel: Kernel; readonly at: Readonly<Record<Region, number>> } {
  const kernel = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(code))).exports as unknown as Kernel;
  const at = {} as Record<Region, number>;
  let end = kernel.memory.buffer.byteLength;
  for (const region in sizes) {
    at[region] = end;
    end += Math.ceil(sizes[region] / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
  }
  kernel.memory.grow(Math.ceil(end / PAGE_BYTES));
  return { kernel, at };
}
