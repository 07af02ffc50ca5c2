import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";

/** Draws uniformly from [0, 1). Randomness is always passed in, so that every run can be repeated. */
export type Random = () => number;

/** A 32-bit seed that depends on every part, so that a game or a move can have its own stream. */
export function seedOf(...parts: readonly (string | number)[]): number {
  const text = parts.join("\u0000");
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return scramble(hash) >>> 0;
}

export function seededRandom(seed: number): Random {
  // Started from a small number directly, the generator's first draw is always near 1.
  const generator = xoroshiro128plusFromState([1, 2, 3, 4].map((lane) => scramble(seed + Math.imul(lane, 0x9e3779b9))));
  return () => (generator.next() >>> 0) / 2 ** 32;
}

export function between(random: Random, low: number, high: number): number {
  return low + (high - low) * random();
}

export function pick<T>(random: Random, items: readonly T[]): T {
  const item = items[Math.floor(random() * items.length)];
  if (item === undefined) throw new Error("Cannot pick from an empty list.");
  return item;
}

export function shuffled<T>(random: Random, items: readonly T[]): T[] {
  return items
    .map((item) => ({ item, rank: random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
