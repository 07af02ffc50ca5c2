import { zoneOf } from "../facts/zone.ts";
import type { SeatMetric } from "../metric.ts";

export const falseAgreement: SeatMetric = {
  name: "false-agreement",
  label: "False agreements",
  about: "Deals made in games where no deal suits both sides (FAGR⁻).",
  unit: "rate",
  better: "low",
  isShared: true,
  isFromResult: true,
  of: (game) => (zoneOf(game)?.isFeasible === false ? Number(game.end === "agreed") : null),
};
