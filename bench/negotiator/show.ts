import type { Estimate } from "../../src/metrics/statistics.ts";

/** "0.712 [0.690, 0.734]": a mean and its 95% interval. */
export function shown(estimate: Estimate | null, digits = 3): string {
  if (!estimate) return "no games";
  const [mean, low, high] = [estimate.mean, estimate.low, estimate.high].map((value) => value?.toFixed(digits));
  return `${mean} [${low}, ${high}]`;
}

export function percent(share: number | undefined): string {
  return `${(100 * (share ?? Number.NaN)).toFixed(1)}%`;
}
