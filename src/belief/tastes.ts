// What the other side wants, as samples from a posterior: the guesses at each term, put together.

import { memoised } from "../base/memoised.ts";
import { sumOf } from "../base/numbers.ts";
import type { Random } from "../base/random.ts";
import type { Terms } from "../deal/terms.ts";
import { phasesOf } from "./phases.ts";
import { hasOptions, placeOn, type Scale } from "./scales.ts";
import { guessTerm, shareAt, type TasteEvidence, type TermGuess } from "./term-guesses.ts";
import { fittedToTrades } from "./trades.ts";

/** Equally likely guesses at their preferences. A cost runs from 0, their best deal, to 1, their worst. */
export interface Tastes {
  readonly count: number;
  /** What the terms cost them under each guess. A term that is left out costs nothing. */
  readonly costsOf: (terms: Terms) => readonly number[];
  /** Each term's share of their stake under each guess. */
  readonly weights: ReadonlyMap<string, readonly number[]>;
  /** The most that they will bear, when it is known. */
  readonly limit?: number;
}

/** One term under each of the guesses. */
interface GuessedTerm {
  readonly scale: Scale;
  readonly guesses: readonly TermGuess[];
  readonly weights: readonly number[];
  /** The place past which they have a hard limit. */
  readonly walls: readonly number[];
}

/** The far end of a known range is often past a hard limit of theirs, which no other term makes up for. */
const WALL = { chance: { price: 0.75, other: 0.1 }, furthest: 0.99, depth: 0.2, cost: 0.5 };

export function inferTastes(evidence: TasteEvidence, count: number, random: Random): Tastes {
  const { scales, offers, isTrader } = evidence;
  const phases = phasesOf(scales, offers);
  const apart = scales.map((scale) => guessTerm(scale, evidence, phases, count, random));
  const chains = isTrader && offers.length > 1 ? fittedToTrades(apart, evidence, random) : apart;
  const unscaled = chains.map((chain) => chain.map(({ logWeight }) => Math.exp(logWeight)));
  const totals = Array.from({ length: count }, (_, taste) => sumOf(unscaled.map((weights) => weights[taste] ?? 0)));
  const terms = scales.map(
    (scale, index): GuessedTerm => ({
      scale,
      guesses: chains[index] ?? [],
      weights: totals.map((total, taste) => (unscaled[index]?.[taste] ?? 0) / total),
      walls: wallsOf(scale, evidence, count, random),
    }),
  );
  // A copy of a list of fractions is stored as one from the start, which a fresh list of zeros is not.
  const zeros = totals.slice().fill(0);
  const costsOf = memoised((offer: Terms) => {
    const costs = zeros.slice();
    for (const term of terms) addCosts(costs, term, placeOn(term.scale, offer));
    return costs;
  });
  return { count, costsOf, weights: new Map(terms.map(({ scale, weights }) => [scale.name, weights])) };
}

/** Only a sum of money with a known range has walls, and they lie beyond all that they have offered. */
function wallsOf(scale: Scale, { scales, offers }: TasteEvidence, count: number, random: Random): number[] {
  if (hasOptions(scale) || !scale.isMoney || !scale.isRanged || scales.length === 1) return [];
  const reached = offers.reduce((most, offer) => Math.max(most, placeOn(scale, offer) || 0), 0);
  const chance = scale.name === "price" ? WALL.chance.price : WALL.chance.other;
  return Array.from({ length: count }, (_, taste) => {
    const wall = WALL.furthest - WALL.depth * random();
    return (taste + 0.5) / count < chance && wall >= reached ? wall : Infinity;
  });
}

function addCosts(costs: number[], { scale, guesses, weights, walls }: GuessedTerm, place: number): void {
  if (Number.isNaN(place)) return;
  for (let taste = 0; taste < guesses.length; taste++) {
    const ranking = guesses[taste]?.ranking;
    if (!ranking) break;
    const wall = taste < walls.length && place > (walls[taste] ?? 0) ? WALL.cost : 0;
    costs[taste] = (costs[taste] ?? 0) + shareAt(scale, ranking, place) * (weights[taste] ?? 0) + wall;
  }
}
