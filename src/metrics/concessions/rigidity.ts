import { rigidityOf } from "../curve/indices.ts";
import { demandsOf } from "../facts/curves.ts";
import type { SeatMetric } from "../metric.ts";

export const rigidity: SeatMetric = {
  name: "rigidity",
  label: "Rigidity without a fit",
  about:
    "The share of the seat's steps that move less than a tenth of its largest; 1 if it never moves. Two offers are enough.",
  unit: "number",
  range: [0, 1],
  of: (game, seat) => rigidityOf(demandsOf(game, seat)),
};
