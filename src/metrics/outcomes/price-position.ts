import { pricePlaceOf } from "../facts/price.ts";
import type { SeatMetric } from "../metric.ts";

export const pricePosition: SeatMetric = {
  name: "price-position",
  label: "Price in the zone",
  about: "The agreed price, from 0 at the seller's limit to 1 at the buyer's.",
  unit: "number",
  isShared: true,
  isFromResult: true,
  of: (game) => pricePlaceOf(game, game.deal),
};
