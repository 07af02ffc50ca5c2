import jStat from "jstat";
import { groupBy } from "../base/lists.ts";
import { clamp, sumOf } from "../base/numbers.ts";

/** A mean or a rate with its 95% interval. The interval is null when there is too little to judge the spread by. */
export interface Estimate {
  readonly mean: number;
  readonly n: number;
  /** How many independent units the interval rests on: clusters, or `n` when all values share one. */
  readonly units: number;
  readonly standardError: number | null;
  readonly low: number | null;
  readonly high: number | null;
}

/** A mean difference, with the two-sided p-value of its being zero. */
export interface Difference extends Estimate {
  readonly p: number | null;
}

const Z_95 = 1.959963984540054;

/** Sums that should cancel leave about this much. */
export const ROUNDING_NOISE = 1e-12;

/** jStat loses accuracy past this many degrees of freedom, where Student's distribution is all but normal. */
const MAX_FREEDOM = 20_000;

/** A cluster's values, summed. */
export interface Sum {
  count: number;
  total: number;
}

/** Independent values, taken one at a time in constant memory. */
export interface Tally {
  add(value: number): void;
  /** Null before any value. */
  mean(): Estimate | null;
}

/** Welford's method, so that prices in the millions lose no precision when squared. */
export function tally(): Tally {
  let [count, mean, squares] = [0, 0, 0];
  return {
    add(value) {
      const before = mean;
      mean += (value - before) / ++count;
      squares += (value - before) * (value - mean);
    },
    mean: () => (count === 0 ? null : withInterval(mean, count, count, squares)),
  };
}

/** Groups what is not independent. Where all is one cluster there is no spread to go by, and each stands alone. */
export function clustered<T>(items: readonly T[], clusterOf: (item: T, index: number) => string | undefined): T[][] {
  const groups = groupBy(items.entries(), ([index, item]) => clusterOf(item, index) ?? index);
  if (groups.size < 2) return items.map((item) => [item]);
  return [...groups.values()].map((members) => members.map(([, item]) => item));
}

/** A mean with a Student interval on the cluster-robust (CR1) error. `clusters` names each value's cluster. */
export function meanOf(values: readonly number[], clusters?: readonly string[]): Estimate | null {
  const groups = clustered(values, (_, index) => clusters?.[index]);
  return meanOfClusters(groups.map((members) => ({ count: members.length, total: sumOf(members) })));
}

/** The mean of values that have already been summed by cluster. */
export function meanOfClusters(clusters: readonly Sum[]): Estimate | null {
  const n = clusters.reduce((sum, { count }) => sum + count, 0);
  if (n === 0) return null;
  const mean = clusters.reduce((sum, { total }) => sum + total, 0) / n;
  const squares = clusters.reduce((sum, { count, total }) => sum + (total - count * mean) ** 2, 0);
  return withInterval(mean, n, clusters.length, squares);
}

/** The mean of `a[i] - b[i]`, tested against zero. */
export function pairedDifference(
  a: readonly number[],
  b: readonly number[],
  clusters?: readonly string[],
): Difference | null {
  if (a.length !== b.length) throw new Error(`Cannot pair ${a.length} values with ${b.length}.`);
  const differences = a.map((value, index) => value - (b[index] ?? 0));
  return tested(meanOf(differences, clusters));
}

/** Wilson's 95% interval for independent trials. With no trials it is the whole range. */
export function wilson(hits: number, trials: number): { readonly low: number; readonly high: number } {
  if (trials <= 0) return { low: 0, high: 1 };
  const share = hits / trials;
  const spread = Z_95 ** 2 / trials;
  const centre = (share + spread / 2) / (1 + spread);
  const margin = Math.sqrt(spread * share * (1 - share) + spread ** 2 / 4) / (1 + spread);
  return { low: hits <= 0 ? 0 : centre - margin, high: hits >= trials ? 1 : centre + margin };
}

/** Holm's step-down correction, in the order given. A null, for a test that could not be made, stays null. */
export function holm(pValues: readonly (number | null)[]): (number | null)[] {
  const ranked = pValues.flatMap((p, index) => (p === null ? [] : [{ p, index }])).sort((a, b) => a.p - b.p);
  const adjusted = pValues.map((): number | null => null);
  let highest = 0;
  for (const [rank, { p, index }] of ranked.entries()) {
    highest = Math.max(highest, Math.min(1, (ranked.length - rank) * p));
    adjusted[index] = highest;
  }
  return adjusted;
}

const quantiles = new Map<number, number>();

/** How many standard errors a 95% interval reaches on each side. */
function studentQuantile(freedom: number): number {
  // So near the normal, this expansion is exact to 1e-8.
  if (freedom > MAX_FREEDOM) return Z_95 + (Z_95 ** 3 + Z_95) / (4 * freedom);
  const quantile = quantiles.get(freedom) ?? jStat.studentt.inv(0.975, freedom);
  quantiles.set(freedom, quantile);
  return quantile;
}

/** The two-sided p-value of an effect against zero. With no spread at all, any effect is certain. */
function studentP(effect: number, standardError: number, freedom: number): number {
  if (standardError === 0) return effect === 0 ? 1 : 0;
  const bounded = Math.min(freedom, MAX_FREEDOM);
  return jStat.ibeta(bounded / (bounded + (effect / standardError) ** 2), bounded / 2, 0.5);
}

/** `squares` is the sum over units of the squared sum of their residuals. */
function withInterval(mean: number, n: number, units: number, squares: number): Estimate {
  return withError(mean, n, units, Math.sqrt((squares * units) / (units - 1)) / n);
}

/** A figure with its Student interval, or with none where its error is unknown. */
export function withError(mean: number, n: number, units: number, standardError: number): Estimate {
  if (units < 2 || !Number.isFinite(standardError))
    return { mean, n, units, standardError: null, low: null, high: null };
  const margin = studentQuantile(units - 1) * standardError;
  return { mean, n, units, standardError, low: mean - margin, high: mean + margin };
}

export function tested(estimate: Estimate | null): Difference | null {
  if (estimate === null) return null;
  const { mean, standardError, units } = estimate;
  return { ...estimate, p: standardError === null ? null : studentP(mean, standardError, units - 1) };
}

/** Korn and Graubard (1998): the number of independent trials that would give the same error, at the same confidence. */
export function asRate(estimate: Estimate | null): Estimate | null {
  if (estimate === null) return null;
  const { n, units, standardError } = estimate;
  const mean = clamp(estimate.mean, 0, 1);
  const effective =
    units < n && standardError
      ? ((mean * (1 - mean)) / standardError ** 2) * (studentQuantile(n - 1) / studentQuantile(units - 1)) ** 2
      : n;
  const trials = Math.min(n, effective);
  return { ...estimate, mean, ...wilson(mean * trials, trials) };
}

/**
 * A paired difference of rates lies between −1 and 1. Where the pairs show no spread, Student's interval would claim
 * certainty, so it allows for as many pairs of another kind as Wilson's interval does, and the test is McNemar's exact one.
 */
export function asRateDifference(difference: Difference | null): Difference | null {
  if (difference === null || difference.low === null || difference.high === null) return difference;
  const { mean, n, low, high } = difference;
  if (high - low > ROUNDING_NOISE) return { ...difference, low: Math.max(-1, low), high: Math.min(1, high) };
  const unseen = wilson(0, n).high;
  const p = Math.min(1, 2 * 0.5 ** (n * Math.abs(mean)));
  return { ...difference, low: mean - unseen * (1 + mean), high: mean + unseen * (1 - mean), p };
}
