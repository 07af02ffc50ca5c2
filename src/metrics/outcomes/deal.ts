import type { SeatMetric } from "../metric.ts";

export const deal: SeatMetric = {
  name: "deal",
  label: "Deal rate",
  about:
    "Games that end in agreement. The agent's own error counts as no deal. After anyone else's, the game is left out.",
  unit: "rate",
  isShared: true,
  isFromResult: true,
  of: (game) => Number(game.end === "agreed"),
};
