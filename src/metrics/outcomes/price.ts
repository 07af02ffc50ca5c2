import { gamePriceIn } from "../facts/price.ts";
import type { SeatMetric } from "../metric.ts";

export const price: SeatMetric = {
  name: "price",
  label: "Price",
  about: "The agreed price. It means something only within one scenario.",
  unit: "number",
  isShared: true,
  isFromResult: true,
  of: (game) => gamePriceIn(game, game.deal),
};
