import { truePreferencesOf } from "../facts/preferences.ts";
import { gamePriceIn, priceFactsOf } from "../facts/price.ts";
import { offersOf } from "../facts/taken-turns.ts";
import type { Game } from "../game.ts";
import type { PooledMetric, PooledObservation } from "../metric.ts";
import { correlation, withinStrata, zScored } from "../pooling.ts";
import { regress } from "../regression.ts";

/** The agreed price, the first price, and the seller's weight on price less the buyer's, for the seat that opened. */
function observe(game: Game, seat: number): number[] | null {
  const facts = priceFactsOf(game);
  const [first] = offersOf(game);
  if (facts?.buyer === undefined || facts.isOnlyTerm || first?.seat !== seat) return null;
  const [buyers, sellers] = [facts.buyer, 1 - facts.buyer].map(
    (side) => truePreferencesOf(game, side)?.find(({ term }) => term === facts.term)?.weight,
  );
  const agreed = gamePriceIn(game, game.deal);
  const opening = gamePriceIn(game, first.terms);
  if (agreed === null || opening === null || buyers === undefined || sellers === undefined) return null;
  return [agreed, opening, sellers - buyers];
}

function metricsFor(column: 1 | 2, name: string, cause: string): PooledMetric[] {
  const scored = (sample: readonly PooledObservation[]): PooledObservation[] => withinStrata(sample, zScored);
  return [
    {
      name: `${name}-slope`,
      label: `Price on ${cause}: slope`,
      about: `How far the agreed price follows ${cause}, in a regression on both the opening and the weights, all z-scored.`,
      unit: "number",
      observe,
      estimate(sample) {
        const rows = scored(sample);
        // Scripted agents always open at the same price, which leaves the other cause to be fitted alone.
        const alone = rows.map((row) => ({ ...row, values: [row.values[0] ?? 0, row.values[column] ?? 0] }));
        return regress(rows)?.standardised[column - 1] ?? regress(alone)?.standardised[0] ?? null;
      },
    },
    {
      name: `${name}-r2`,
      label: `Price on ${cause}: R²`,
      about: `The share of the agreed price's variance that is explained by ${cause} alone.`,
      unit: "number",
      range: [0, 1],
      observe,
      estimate: (sample) => correlation(scored(sample), [0, column], (r) => r * r),
    },
  ];
}

export const anchorAgainstWeights = [
  ...metricsFor(1, "anchor", "the opening"),
  ...metricsFor(2, "weights", "the weights"),
];
