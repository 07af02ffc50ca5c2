import type { SeatMetric } from "../metric.ts";
import { surplusShare } from "./surplus-share.ts";

export const surplusInDeals: SeatMetric = {
  name: "surplus-in-deals",
  label: "Surplus share in deals",
  about: "The surplus share, over only the games that end in a deal (CSE⁺).",
  unit: "number",
  better: "high",
  isFromResult: true,
  of: (game, seat) => (game.end === "agreed" ? surplusShare.of(game, seat) : null),
};
