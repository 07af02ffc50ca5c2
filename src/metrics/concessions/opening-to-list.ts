import { gamePriceIn, priceFactsOf } from "../facts/price.ts";
import { ownOffersOf } from "../facts/taken-turns.ts";
import type { SeatMetric } from "../metric.ts";

export const openingToList: SeatMetric = {
  name: "opening-to-list",
  label: "Opening over list price",
  about: "The seat's first price, divided by the advertised one.",
  unit: "number",
  of(game, seat) {
    const opening = gamePriceIn(game, ownOffersOf(game, seat)[0]?.terms);
    const listPrice = priceFactsOf(game)?.listPrice;
    return opening !== null && listPrice ? opening / listPrice : null;
  },
};
