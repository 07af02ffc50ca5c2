import { criOf } from "../curve/indices.ts";
import { curveOf } from "../facts/curves.ts";
import type { SeatMetric } from "../metric.ts";

export const cri: SeatMetric = {
  name: "cri",
  label: "Rigidity (CRI)",
  about:
    "The share of the seat's offers that lie outside the bends of its fitted curve: near 1 for one short burst, 0 for steady movement.",
  unit: "number",
  range: [0, 1],
  of(game, seat) {
    const curve = curveOf(game, seat);
    return curve && criOf(curve);
  },
};
