// Small operations on vectors of four floats.

export function sumOfLanes(x: v128): f32 {
  return f32x4.extract_lane(x, 0) + f32x4.extract_lane(x, 1) + f32x4.extract_lane(x, 2) + f32x4.extract_lane(x, 3);
}

export function largestLane(x: v128): f32 {
  const pairs = f32x4.pmax(x, v128.shuffle<f32>(x, x, 2, 3, 0, 1));
  return max(f32x4.extract_lane(pairs, 0), f32x4.extract_lane(pairs, 1));
}

/** Adding 1.5 * 2^23 to a float leaves its nearest integer in the low bits, faster than a conversion does. */
export const ROUNDER: f32 = 12582912;

/** Stands in for the largest magnitude of a row of zeros, so that nothing is divided by zero. */
export const TINY: f32 = 1e-20;

/** Multiplies `bytes` of floats by `factor` and stores them as 16-bit integers. */
export function storeRounded(from: usize, bytes: usize, factor: f32, to: usize): void {
  const factors = f32x4.splat(factor);
  const rounder = f32x4.splat(ROUNDER);
  for (let at: usize = 0; at < bytes; at += 32) {
    const low = i32x4.sub(f32x4.add(f32x4.mul(v128.load(from + at), factors), rounder), rounder);
    const high = i32x4.sub(f32x4.add(f32x4.mul(v128.load(from + at, 16), factors), rounder), rounder);
    v128.store(to + (at >> 1), i16x8.narrow_i32x4_s(low, high));
  }
}
