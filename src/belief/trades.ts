// What their trades say about their weights. A party gives ground slowly, so when one offer gives on one term and takes
// back on another, the two changes are worth about the same to it. This is the only evidence that ties terms together.

import type { Random } from "../base/random.ts";
import { sumOf } from "../base/sum.ts";
import { bell } from "./draws.ts";

/** A normal law for a term's log weight, from all the other evidence. */
export interface Law {
  readonly centre: number;
  readonly spread: number;
}

/** For each step from one offer to the next, the change in each term's cost as a share of that term's weight. */
export type Trades = readonly (readonly number[])[];

/** The cost that an offer usually adds to the one before, and the odds that it has nothing to do with it. */
const STEP = { mean: 0.025, spread: 0.02, odd: 0.15 };
const SWEEPS = 6;
const STRIDE = 0.6;

/** Log weights for each guess at their trades, from one Metropolis chain that runs through the guesses. */
export function weightsFitting(guesses: readonly Trades[], laws: readonly Law[], random: Random): number[][] {
  const logWeights = laws.map(({ centre }) => centre);
  const weights = logWeights.map(Math.exp);
  return guesses.map((trades) => {
    let fit = fitOf(trades, weights);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      for (const [term, { centre, spread }] of laws.entries()) {
        const before = logWeights[term] ?? 0;
        const next = before + STRIDE * bell(random);
        weights[term] = Math.exp(next);
        const nextFit = fitOf(trades, weights);
        const priorOdds = Math.exp(((before - centre) ** 2 - (next - centre) ** 2) / (2 * spread * spread));
        if (random() < (priorOdds * nextFit) / fit) [logWeights[term], fit] = [next, nextFit];
        else weights[term] = Math.exp(before);
      }
    }
    return [...logWeights];
  });
}

/**
 * How much likelier the steps are than if each term had moved at random. Without that comparison, the best fit would
 * put all the weight on the terms that never move.
 */
function fitOf(trades: Trades, weights: readonly number[]): number {
  const total = sumOf(weights);
  let fit = 1;
  for (const changes of trades) {
    let net = 0;
    let squares = 0;
    for (let term = 0; term < changes.length; term++) {
      const change = ((changes[term] ?? 0) * (weights[term] ?? 0)) / total;
      net += change;
      squares += change * change;
    }
    const miss = (net - STEP.mean) / STEP.spread;
    const tail = 1 + (miss * miss) / 3;
    fit *= STEP.odd + Math.sqrt(1 + squares / (STEP.spread * STEP.spread)) / (tail * tail);
  }
  return fit;
}
