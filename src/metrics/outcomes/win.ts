import { UTILITY_TOLERANCE } from "../facts/zone.ts";
import { isOwnError } from "../game.ts";
import type { SeatMetric } from "../metric.ts";

export const win: SeatMetric = {
  name: "win",
  label: "Win rate",
  about: "Games in which the seat's utility is the higher. Its own error is a loss. Ties are left out.",
  unit: "rate",
  better: "high",
  isFromResult: true,
  of(game, seat) {
    const { utilities } = game;
    if (isOwnError(game, seat)) return 0;
    if (utilities?.length !== 2) return null;
    const lead = (utilities[seat] ?? 0) - (utilities[1 - seat] ?? 0);
    return Math.abs(lead) <= UTILITY_TOLERANCE ? null : Number(lead > 0);
  },
};
