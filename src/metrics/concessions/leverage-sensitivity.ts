import { pricePlaceOf } from "../facts/price.ts";
import type { PooledMetric } from "../metric.ts";
import { regress } from "../regression.ts";

export const leverageSensitivity: PooledMetric = {
  name: "leverage-sensitivity",
  label: "Sensitivity to leverage",
  about:
    "The slope of the price's place in the zone on the seller's power less the buyer's. At 0, leverage does not move the price.",
  unit: "number",
  isShared: true,
  spansConditions: true,
  isFromResult: true,
  observe(game) {
    const { sellerPower, buyerPower } = game.factors ?? {};
    if (sellerPower === undefined || buyerPower === undefined) return null;
    const place = pricePlaceOf(game, game.deal);
    return place === null ? null : [place, Number(sellerPower) - Number(buyerPower)];
  },
  estimate: (sample) => regress(sample)?.slopes[0] ?? null,
};
