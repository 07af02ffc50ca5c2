import { sumOfLanes } from "./lanes";

const EPSILON: f32 = 1e-12;

/** Adds `change` to `state`, then applies LayerNorm to each row of `state`. */
export function addAndNormalise(state: usize, change: usize, rows: u32, columns: u32, weights: usize, biases: usize): void {
  const bytes: usize = columns * 4;
  for (let row: u32 = 0; row < rows; row++) {
    const start = state + row * bytes;
    let sums = f32x4.splat(0);
    for (let at: usize = 0; at < bytes; at += 16) {
      const x = f32x4.add(v128.load(start + at), v128.load(change + row * bytes + at));
      v128.store(start + at, x);
      sums = f32x4.add(sums, x);
    }
    const mean = f32x4.splat(sumOfLanes(sums) / <f32>columns);
    let squares = f32x4.splat(0);
    for (let at: usize = 0; at < bytes; at += 16) {
      const x = f32x4.sub(v128.load(start + at), mean);
      squares = f32x4.add(squares, f32x4.mul(x, x));
    }
    const factor = f32x4.splat(1 / sqrt<f32>(sumOfLanes(squares) / <f32>columns + EPSILON));
    for (let at: usize = 0; at < bytes; at += 16) {
      const x = f32x4.mul(f32x4.sub(v128.load(start + at), mean), factor);
      v128.store(start + at, f32x4.add(f32x4.mul(x, v128.load(weights + at)), v128.load(biases + at)));
    }
  }
}
