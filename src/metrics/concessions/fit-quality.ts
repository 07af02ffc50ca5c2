import { curveOf, demandsOf } from "../facts/curves.ts";
import type { SeatMetric } from "../metric.ts";

export const noFit: SeatMetric = {
  name: "no-fit",
  label: "No curve fitted",
  about:
    "Of the seats that made an offer, those with fewer than four, or with no movement. CRI and burstiness leave them out.",
  unit: "rate",
  of: (game, seat) => (demandsOf(game, seat).length === 0 ? null : Number(curveOf(game, seat) === null)),
};

export const fitFlagged: SeatMetric = {
  name: "fit-flagged",
  label: "Fits on a bound",
  about: "Fits to a line, a jump or an exponential, which tanh reaches only in the limit.",
  unit: "rate",
  of(game, seat) {
    const curve = curveOf(game, seat);
    return curve && Number(curve.flagged);
  },
};

export const fitError: SeatMetric = {
  name: "fit-error",
  label: "Error of the fit",
  about: "The fit's root mean square error, as a share of the range of the seat's offers.",
  unit: "share",
  of(game, seat) {
    const curve = curveOf(game, seat);
    const demands = demandsOf(game, seat).toSorted((a, b) => a - b);
    return curve && curve.rmse / ((demands.at(-1) ?? 1) - (demands[0] ?? 0));
  },
};
