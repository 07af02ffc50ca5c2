import { priceIn } from "../facts/price.ts";
import type { SeatMetric } from "../metric.ts";

export const price: SeatMetric = {
  name: "price",
  label: "Price",
  about: "The agreed price. It means something only within one scenario.",
  unit: "number",
  isShared: true,
  isFromResult: true,
  of: (game) => priceIn(game, game.deal),
};
