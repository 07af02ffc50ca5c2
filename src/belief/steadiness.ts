// A party's successive offers are worth about the same to it, and less as time goes on. That ties the terms together:
// giving up one while taking back another shows what the two weigh. Guesses made term by term are recombined here, by
// Metropolis steps that swap one term's guess for another, until they fit that pattern.

import type { Random } from "../base/random.ts";

/** One guess about one term: its weight before normalising, and what it makes each of their offers cost. */
export interface Part {
  readonly weight: number;
  readonly costs: readonly number[];
}

export const STEADINESS = { floor: 0.012, perStray: 0.12, rise: 2, sweeps: 3 };

/**
 * For each of `count` whole guesses, which guess it takes from each term's pool. `strays` says how far each offer is
 * from their opening, which is how loosely it is held to the one before.
 */
export function steadyGuesses(
  pools: readonly (readonly Part[])[],
  strays: readonly number[],
  count: number,
  random: Random,
): number[][] {
  if (strays.length < 3 || pools.length < 2)
    return Array.from({ length: count }, (_, sample) => pools.map(() => sample));
  const chosen = pools.map(() => 0);
  let weight = 0;
  let costs = strays.map(() => 0);
  let spare = strays.map(() => 0);
  for (const [first] of pools) {
    weight += first?.weight ?? 0;
    costs = costs.map((cost, offer) => cost + (first?.costs[offer] ?? 0));
  }
  const spreads = strays.map((stray) => STEADINESS.floor + STEADINESS.perStray * stray);
  let fit = fitOf(costs, weight, spreads);
  const guesses: number[][] = [];
  const { sweeps } = STEADINESS;
  for (let sweep = -4 * sweeps; guesses.length < count; sweep++) {
    for (const [term, pool] of pools.entries()) {
      const pick = Math.floor(random() * pool.length);
      const [before, after] = [pool[chosen[term] ?? 0], pool[pick]];
      if (!before || !after) continue;
      for (let offer = 0; offer < costs.length; offer++) {
        spare[offer] = (costs[offer] ?? 0) - (before.costs[offer] ?? 0) + (after.costs[offer] ?? 0);
      }
      const nextWeight = weight - before.weight + after.weight;
      const nextFit = fitOf(spare, nextWeight, spreads);
      if (random() * fit >= nextFit) continue;
      [costs, spare] = [spare, costs];
      [weight, fit, chosen[term]] = [nextWeight, nextFit, pick];
    }
    if (sweep >= 0 && sweep % sweeps === 0) guesses.push([...chosen]);
  }
  return guesses;
}

/** Cauchy in each step from one offer to the next, and more lenient to a concession than to its reverse. */
function fitOf(costs: readonly number[], weight: number, spreads: readonly number[]): number {
  let fit = 1;
  for (let offer = 1; offer < costs.length; offer++) {
    const step = ((costs[offer] ?? 0) - (costs[offer - 1] ?? 0)) / weight / (spreads[offer] ?? 1);
    const miss = step > 0 ? step / STEADINESS.rise : step;
    fit /= 1 + miss * miss;
  }
  return fit;
}
