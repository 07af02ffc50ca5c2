import type { SeatMetric } from "../metric.ts";

export const turns: SeatMetric = {
  name: "turns",
  label: "Turns",
  about: "Public turns of both sides together.",
  unit: "number",
  isShared: true,
  isFromResult: true,
  range: [0, Infinity],
  of: (game) => game.turns,
};
