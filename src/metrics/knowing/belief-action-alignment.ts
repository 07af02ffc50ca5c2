import { shiftsOf } from "../facts/shifts.ts";
import { average, type SeatMetric } from "../metric.ts";

export const beliefActionAlignment: SeatMetric = {
  name: "belief-action-alignment",
  label: "Belief-action alignment",
  about: "Whether the seat's changes of offer go the way that it believes the other side wants: 1 always, −1 never.",
  unit: "number",
  range: [-1, 1],
  of: (game, seat) => average(shiftsOf(game, seat).map(({ alignment }) => alignment)),
};
