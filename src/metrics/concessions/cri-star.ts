import { criStarOf } from "../curve/indices.ts";
import { curveOf } from "../facts/curves.ts";
import type { SeatMetric } from "../metric.ts";

export const criStar: SeatMetric = {
  name: "cri-star",
  label: "Rigidity (CRI*)",
  about: "The share of the time in which the fitted curve moves at under a tenth of its peak speed.",
  unit: "number",
  range: [0, 1],
  of(game, seat) {
    const curve = curveOf(game, seat);
    return curve && criStarOf(curve);
  },
};
