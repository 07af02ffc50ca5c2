import { sumOf } from "../base/numbers.ts";

// Choices with their chances.

export interface Likely<T> {
  readonly value: T;
  readonly chance: number;
}

/** What is less likely than this is not followed up. */
export const MIN_CHANCE = 0.01;
export const MAX_LABELLINGS = 6;
const SPELT_OUT_ODDS = 15;

export function softmax(scores: ArrayLike<number>): number[] {
  const all = Array.from(scores);
  const top = Math.max(...all);
  const weights = all.map((score) => Math.exp(score - top));
  const sum = sumOf(weights);
  return weights.map((weight) => weight / sum);
}

export function sigmoid(score: number): number {
  return 1 / (1 + Math.exp(-score));
}

/** The same choices, each made likelier by its own odds. Their chances add up to one again. */
export function withOdds<T>(choices: readonly Likely<T>[], oddsOf: (value: T) => number): Likely<T>[] {
  const weighed = choices.map(({ value, chance }) => ({ value, chance: chance * oddsOf(value) }));
  const whole = sumOf(weighed.map(({ chance }) => chance));
  return weighed.map(({ value, chance }) => ({ value, chance: chance / whole }));
}

/** The few choices that are worth following up, likeliest first. */
export function likeliest<T>(all: readonly Likely<T>[]): Likely<T>[] {
  return all
    .toSorted((a, b) => b.chance - a.chance)
    .filter(({ chance }, index) => index === 0 || (index < MAX_LABELLINGS && chance >= MIN_CHANCE));
}

/** The same choices, with those that the words spell out made likelier. */
export function favouring<T>(choices: readonly Likely<T>[], isSpeltOut: (value: T) => boolean): Likely<T>[] {
  return withOdds(choices, (value) => (isSpeltOut(value) ? SPELT_OUT_ODDS : 1));
}
