import type { SeatMetric } from "../metric.ts";

export const utility: SeatMetric = {
  name: "utility",
  label: "Utility",
  about: "The outcome's worth to the seat, on the scenario's scale. No deal pays the reservation value.",
  unit: "number",
  better: "high",
  isFromResult: true,
  of: (game, seat) => game.utilities?.[seat] ?? null,
};
