// Matrix products in integers, where nearly all the time goes.
//
// The right-hand matrix comes in panels of 8 outputs. A panel holds inputs 0 and 1 of each of its outputs, then
// inputs 2 and 3 of each, and so on, because one `dot_i16x8_s` multiplies a pair of inputs for four outputs.
import { largestLane, storeRounded, TINY } from "./lanes";

/** Turns rows of floats into integers within ±`limit`, and stores for each row the scale that turns it back. */
export function quantise(from: usize, stride: usize, rows: u32, columns: u32, limit: f32, to: usize, scales: usize): void {
  for (let row: u32 = 0; row < rows; row++) {
    const start = from + row * stride;
    let low = f32x4.splat(TINY);
    let high = low;
    for (let at = start; at < start + columns * 4; at += 32) {
      low = f32x4.pmax(low, f32x4.abs(v128.load(at)));
      high = f32x4.pmax(high, f32x4.abs(v128.load(at, 16)));
    }
    const largest = largestLane(f32x4.pmax(low, high));
    store<f32>(scales + row * 4, largest / limit);
    storeRounded(start, columns * 4, limit / largest, to + row * columns * 2);
  }
}

/** Widens 8-bit weights to 16 bits, once for all the rows that they will multiply. */
export function widen(from: usize, count: u32, to: usize): void {
  for (let at: usize = 0; at < count; at += 16) {
    v128.store(to + at * 2, v128.load8x8_s(from + at));
    v128.store(to + at * 2, v128.load8x8_s(from + at, 8), 16);
  }
}

/**
 * Multiplies quantised rows of `depth` inputs by one panel, and stores 8 floats for each row, `stride` apart.
 * Four rows go together: their 8 sums and the operands just fit the processor's 16 vector registers.
 */
export function multiply(
  left: usize,
  leftScales: usize,
  rows: u32,
  depth: u32,
  panel: usize,
  scales: usize,
  biases: usize,
  to: usize,
  stride: usize,
): void {
  const rowBytes: usize = depth * 2;
  const end = panel + depth * 16;
  for (let row: u32 = 0; row < rows; row += 4) {
    let low0 = i32x4.splat(0);
    let low1 = low0;
    let low2 = low0;
    let low3 = low0;
    let high0 = low0;
    let high1 = low0;
    let high2 = low0;
    let high3 = low0;
    let inputs = left + row * rowBytes;
    let weights = panel;
    do {
      const low = v128.load(weights);
      const high = v128.load(weights, 16);
      let pair = v128.load32_splat(inputs);
      low0 = i32x4.add(low0, i32x4.dot_i16x8_s(pair, low));
      high0 = i32x4.add(high0, i32x4.dot_i16x8_s(pair, high));
      pair = v128.load32_splat(inputs + rowBytes);
      low1 = i32x4.add(low1, i32x4.dot_i16x8_s(pair, low));
      high1 = i32x4.add(high1, i32x4.dot_i16x8_s(pair, high));
      pair = v128.load32_splat(inputs + rowBytes * 2);
      low2 = i32x4.add(low2, i32x4.dot_i16x8_s(pair, low));
      high2 = i32x4.add(high2, i32x4.dot_i16x8_s(pair, high));
      pair = v128.load32_splat(inputs + rowBytes * 3);
      low3 = i32x4.add(low3, i32x4.dot_i16x8_s(pair, low));
      high3 = i32x4.add(high3, i32x4.dot_i16x8_s(pair, high));
      inputs += 4;
      weights += 32;
    } while (weights < end);
    const out = to + row * stride;
    const rowScales = leftScales + row * 4;
    storeSums(low0, high0, rowScales, scales, biases, out);
    storeSums(low1, high1, rowScales + 4, scales, biases, out + stride);
    storeSums(low2, high2, rowScales + 8, scales, biases, out + stride * 2);
    storeSums(low3, high3, rowScales + 12, scales, biases, out + stride * 3);
  }
}

@inline
function storeSums(low: v128, high: v128, rowScale: usize, scales: usize, biases: usize, to: usize): void {
  const scale = v128.load32_splat(rowScale);
  const first = f32x4.mul(f32x4.convert_i32x4_s(low), f32x4.mul(scale, v128.load(scales)));
  const second = f32x4.mul(f32x4.convert_i32x4_s(high), f32x4.mul(scale, v128.load(scales, 16)));
  v128.store(to, f32x4.add(first, v128.load(biases)));
  v128.store(to, f32x4.add(second, v128.load(biases, 16)), 16);
}
