import { gamePriceIn, priceFactsOf } from "../facts/price.ts";
import { offersOf } from "../facts/taken-turns.ts";
import type { PooledMetric } from "../metric.ts";
import { correlation, ranked, withinStrata } from "../pooling.ts";

export const anchoring: PooledMetric = {
  name: "opening-price-correlation",
  label: "Anchoring",
  about:
    "Spearman's correlation of a game's first price with its agreed one, for the seat that named it. Prices are divided by any list price, and ranked within a scenario, condition and role.",
  unit: "number",
  range: [-1, 1],
  observe(game, seat) {
    const [first] = offersOf(game);
    const opening = first?.seat === seat ? gamePriceIn(game, first.terms) : null;
    const agreed = gamePriceIn(game, game.deal);
    const scale = priceFactsOf(game)?.listPrice || 1;
    return opening === null || agreed === null ? null : [opening / scale, agreed / scale];
  },
  estimate: (sample) => correlation(withinStrata(sample, ranked), [0, 1]),
};
