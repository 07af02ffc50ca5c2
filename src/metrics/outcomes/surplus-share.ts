import { bestGainOf, gainOf } from "../facts/zone.ts";
import type { SeatMetric } from "../metric.ts";

export const surplusShare: SeatMetric = {
  name: "surplus-share",
  label: "Surplus share",
  about:
    "The seat's gain over no deal, as a share of the most that it could have had with the other side still willing. No deal counts as 0. Only games with room for a deal (SE⁺).",
  unit: "number",
  better: "high",
  isFromResult: true,
  of(game, seat) {
    const best = bestGainOf(game, seat);
    const gain = game.end === "agreed" ? gainOf(game, seat) : 0;
    return best === null || gain === null ? null : gain / best;
  },
};
