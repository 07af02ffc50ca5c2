import type { SeatMetric } from "../metric.ts";

export const deal: SeatMetric = {
  name: "deal",
  label: "Deal rate",
  about: "Games that end in agreement. A game that ends in an error is left out, not counted as no deal.",
  unit: "rate",
  isShared: true,
  isFromResult: true,
  of: (game) => Number(game.end === "agreed"),
};
