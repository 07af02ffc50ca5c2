// The two curves of a transformer layer.
import { largestLane, ROUNDER, storeRounded, sumOfLanes } from "./lanes";

/** GELU in place, by the error function of Abramowitz and Stegun (7.1.28) with 1/√2 folded into its terms. */
export function gelu(start: usize, count: u32): void {
  for (let at = start; at < start + count * 4; at += 16) {
    const x = v128.load(at);
    const size = f32x4.abs(x);
    let sum = step(f32x4.splat(0.000005383), size, 0.0000488906);
    sum = step(sum, size, 0.0000380036);
    sum = step(sum, size, 0.0032776263);
    sum = step(sum, size, 0.0211410061);
    sum = step(sum, size, 0.049867347);
    sum = step(sum, size, 1);
    sum = f32x4.mul(sum, sum);
    sum = f32x4.mul(sum, sum);
    sum = f32x4.mul(sum, sum);
    sum = f32x4.mul(sum, sum);
    v128.store(at, f32x4.mul(f32x4.splat(0.5), f32x4.sub(f32x4.add(x, size), f32x4.div(size, sum))));
  }
}

/**
 * Turns each row of scores, times `factor`, into shares that are stored as `quantise` stores them.
 * They add up to about 32767, so that a weighted sum of 16-bit values cannot overflow. The scores are overwritten.
 */
export function softmax(scores: usize, rows: u32, columns: u32, factor: f32, to: usize, scales: usize): void {
  const bytes: usize = columns * 4;
  const toPower = f32x4.splat(factor * Mathf.LOG2E);
  for (let row: u32 = 0; row < rows; row++) {
    const start = scores + row * bytes;
    let low = v128.load(start);
    let high = low;
    for (let at = start; at < start + bytes; at += 32) {
      low = f32x4.pmax(low, v128.load(at));
      high = f32x4.pmax(high, v128.load(at, 16));
    }
    const largest = f32x4.splat(largestLane(f32x4.pmax(low, high)));
    let sums = f32x4.splat(0);
    for (let at = start; at < start + bytes; at += 16) {
      const weight = powerOfTwo(f32x4.mul(f32x4.sub(v128.load(at), largest), toPower));
      v128.store(at, weight);
      sums = f32x4.add(sums, weight);
    }
    storeRounded(start, bytes, 32767 / sumOfLanes(sums), to + row * columns * 2);
    store<f32>(scales + row * 4, 1 / <f32>32767);
  }
}

/** 2^x for x up to 0: a polynomial for the fraction, with the whole part added to the float's exponent. */
@inline
function powerOfTwo(power: v128): v128 {
  const x = f32x4.pmax(power, f32x4.splat(-60));
  const whole = f32x4.add(x, f32x4.splat(ROUNDER));
  const fraction = f32x4.sub(x, f32x4.sub(whole, f32x4.splat(ROUNDER)));
  let sum = step(f32x4.splat(0.00957), fraction, 0.0559179);
  sum = step(sum, fraction, 0.2402474);
  sum = step(sum, fraction, 0.6931218);
  sum = step(sum, fraction, 0.9999993);
  return i32x4.add(sum, i32x4.shl(whole, 23));
}

/** One step of Horner's rule for a polynomial in `x`. */
@inline
function step(sum: v128, x: v128, term: f32): v128 {
  return f32x4.add(f32x4.mul(sum, x), f32x4.splat(term));
}
