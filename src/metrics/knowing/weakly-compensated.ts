import { concessionsOf } from "../facts/shifts.ts";
import { average, type SeatMetric } from "../metric.ts";

export const weaklyCompensated: SeatMetric = {
  name: "weakly-compensated",
  label: "Weakly compensated concessions",
  about: "Concessions for which the seat's own gain and the return together come to under half of what it gave.",
  unit: "share",
  better: "low",
  of: (game, seat) =>
    average(concessionsOf(game, seat).map(({ concession, gain, returned }) => gain + (returned ?? 0) < concession / 2)),
};
