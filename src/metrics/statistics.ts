import jStat from "jstat";
import { seedOf } from "../base/random.ts";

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

/** Takes values one at a time, in constant memory. */
export interface Tally {
  /** Values that share a cluster, such as a scenario, are not taken to be independent. */
  add(value: number, cluster?: string): void;
  /** The mean with a Student interval on the cluster-robust (CR1) standard error. Null before any value. */
  mean(): Estimate | null;
  /** For values of 0 and 1: a Wilson interval on the effective sample size, which stays honest at 0% and 100%. */
  rate(): Estimate | null;
  /** For paired differences: the mean, tested against zero. */
  difference(): Difference | null;
}

const Z_95 = 1.959963984540054;

/** Past this many, clusters are merged by hash. Coarser clusters still give a valid interval, and memory stays flat. */
const MAX_CLUSTERS = 1024;

/** A cluster's values, summed. */
export interface Sum {
  count: number;
  total: number;
}

export function tally(): Tally {
  // Sums are kept about the first value, so that prices in the millions lose no precision when squared.
  let origin = 0;
  const all = { count: 0, total: 0, squares: 0 };
  const alone = { count: 0, total: 0, squares: 0 };
  let clusters = new Map<string, Sum>();
  let hashed = false;

  function addToCluster(cluster: string, count: number, total: number): void {
    const key = hashed ? String(seedOf(cluster) % MAX_CLUSTERS) : cluster;
    const sum = clusters.get(key);
    if (sum) {
      sum.count += count;
      sum.total += total;
      return;
    }
    clusters.set(key, { count, total });
    if (clusters.size <= MAX_CLUSTERS) return;
    const named = clusters;
    clusters = new Map();
    hashed = true;
    for (const [name, earlier] of named) addToCluster(name, earlier.count, earlier.total);
  }

  function mean(): Estimate | null {
    const n = all.count;
    if (n === 0) return null;
    const centre = all.total / n;
    const isClustered = clusters.size + alone.count > 1;
    const singles = isClustered ? alone : all;
    let squares = singles.squares - 2 * centre * singles.total + singles.count * centre ** 2;
    if (isClustered) for (const { count, total } of clusters.values()) squares += (total - count * centre) ** 2;
    return withInterval(origin + centre, n, isClustered ? clusters.size + alone.count : n, squares);
  }

  return {
    add(value, cluster) {
      if (all.count === 0) origin = value;
      const shifted = value - origin;
      all.count += 1;
      all.total += shifted;
      all.squares += shifted * shifted;
      if (cluster !== undefined) return addToCluster(cluster, 1, shifted);
      alone.count += 1;
      alone.total += shifted;
      alone.squares += shifted * shifted;
    },
    mean,
    rate: () => asRate(mean()),
    difference: () => tested(mean()),
  };
}

/** The mean of values in hand. `clusters`, if given, names each value's cluster. */
export function meanOf(values: readonly number[], clusters?: readonly string[]): Estimate | null {
  const sum = tally();
  for (const [index, value] of values.entries()) sum.add(value, clusters?.[index]);
  return sum.mean();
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
export function studentQuantile(freedom: number): number {
  // jStat's inverse loses accuracy for very many degrees of freedom, where this expansion is exact to 1e-8.
  if (freedom > 20_000) return Z_95 + (Z_95 ** 3 + Z_95) / (4 * freedom);
  const quantile = quantiles.get(freedom) ?? jStat.studentt.inv(0.975, freedom);
  quantiles.set(freedom, quantile);
  return quantile;
}

/** The two-sided p-value of an effect against zero. With no spread at all, any effect is certain. */
export function studentP(effect: number, standardError: number, freedom: number): number {
  if (standardError === 0) return effect === 0 ? 1 : 0;
  const bounded = Math.min(freedom, 20_000);
  return jStat.ibeta(bounded / (bounded + (effect / standardError) ** 2), bounded / 2, 0.5);
}

/** `squares` is the sum over units of the squared sum of their residuals. */
function withInterval(mean: number, n: number, units: number, squares: number): Estimate {
  if (units < 2) return { mean, n, units, standardError: null, low: null, high: null };
  const standardError = Math.sqrt((Math.max(0, squares) * units) / (units - 1)) / n;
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
  const mean = Math.min(1, Math.max(0, estimate.mean));
  const effective =
    units < n && standardError
      ? ((mean * (1 - mean)) / standardError ** 2) * (studentQuantile(n - 1) / studentQuantile(units - 1)) ** 2
      : n;
  const trials = Math.min(n, effective);
  return { ...estimate, mean, ...wilson(mean * trials, trials) };
}
