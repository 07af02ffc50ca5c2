// The encoder's arithmetic, in AssemblyScript, which the build compiles to WebAssembly with standard SIMD.
// It keeps no state. A `usize` is an address or a distance in bytes, and src/reading/encoder/ decides what lies where.
export { gelu, softmax } from "./activations";
export { keyPanels, valuePanels } from "./attention";
export { multiply, quantise, widen } from "./multiply";
export { addAndNormalise } from "./normalise";
