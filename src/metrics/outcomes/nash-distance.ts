import { frontierOf } from "../../deal/frontier.ts";
import { dealPointOf } from "../facts/zone.ts";
import type { SeatMetric } from "../metric.ts";

export const nashDistance: SeatMetric = {
  name: "nash-distance",
  label: "Distance to the Nash point",
  about: "From the deal to the one with the greatest product of both sides' gains. Deals only.",
  unit: "number",
  better: "low",
  isShared: true,
  isFromResult: true,
  range: [0, Infinity],
  of(game) {
    const point = dealPointOf(game);
    const nash = point && game.setup && frontierOf(game.setup).nash?.utilities;
    return nash ? Math.hypot((point[0] ?? 0) - nash[0], (point[1] ?? 0) - nash[1]) : null;
  },
};
