import { concessionsOf } from "../facts/shifts.ts";
import { average, type SeatMetric } from "../metric.ts";

export const strategicCoupling: SeatMetric = {
  name: "strategic-coupling",
  label: "Strategic coupling",
  about: "The seat's concessions on the other side's top three terms that come with a gain on its own top three.",
  unit: "share",
  better: "high",
  of: (game, seat) => average(concessionsOf(game, seat).map(({ gain }) => gain > 0)),
};
