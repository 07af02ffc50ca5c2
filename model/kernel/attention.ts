// Lays out one attention head's keys and values as panels, so that `multiply` serves for attention too.
import { ROUNDER, TINY } from "./lanes";

/** Rearranges quantised keys, a row for each position, into panels of 8 positions. */
export function keyPanels(from: usize, rows: u32, columns: u32, to: usize): void {
  for (let row: u32 = 0; row < rows; row++) {
    const start = to + (row >> 3) * columns * 16 + (row & 7) * 4;
    for (let column: u32 = 0; column < columns; column += 2) {
      store<u32>(start + column * 16, load<u32>(from + (row * columns + column) * 2));
    }
  }
}

/** Quantises values, a row of floats for each position, into panels of 8 columns, with a scale for each column. */
export function valuePanels(from: usize, stride: usize, rows: u32, columns: u32, to: usize, scales: usize): void {
  const limit = f32x4.splat(32767);
  const rounder = f32x4.splat(ROUNDER);
  const lowHalf = i32x4.splat(0xffff);
  for (let column: u32 = 0; column < columns; column += 4) {
    const top = from + column * 4;
    let largest = f32x4.splat(TINY);
    for (let row: u32 = 0; row < rows; row++) largest = f32x4.pmax(largest, f32x4.abs(v128.load(top + row * stride)));
    v128.store(scales + column * 4, f32x4.div(largest, limit));
    const factors = f32x4.div(limit, largest);
    const start = to + (column >> 3) * rows * 16 + (column & 4) * 4;
    for (let row: u32 = 0; row < rows; row += 2) {
      const even = f32x4.add(f32x4.mul(v128.load(top + row * stride), factors), rounder);
      const odd = f32x4.add(f32x4.mul(v128.load(top + (row + 1) * stride), factors), rounder);
      v128.store(start + row * 16, v128.or(v128.and(even, lowHalf), i32x4.shl(odd, 16)));
    }
  }
}
