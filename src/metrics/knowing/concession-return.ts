import { concessionsOf } from "../facts/shifts.ts";
import { average, type SeatMetric } from "../metric.ts";

export const concessionReturn: SeatMetric = {
  name: "concession-return",
  label: "Return on a concession",
  about:
    "How much better for the seat the reply to a concession is than the other side's previous offer, as a share of its range of utility.",
  unit: "number",
  better: "high",
  of: (game, seat) => average(concessionsOf(game, seat).map(({ returned }) => returned)),
};
