import { sumOf } from "../../base/numbers.ts";
import type { Terms } from "../../deal/terms.ts";
import { worthOf } from "../../deal/worth.ts";
import { type Curve, fitCurve } from "../curve/fit.ts";
import type { Game } from "../game.ts";
import { perSeat } from "./per-game.ts";
import { gamePriceIn, priceFactsOf, trueMandateOf } from "./price.ts";
import { ownOffersOf } from "./taken-turns.ts";
import { claimOf } from "./zone.ts";

/**
 * One number for an offer, higher when it asks more for the seat. It is the share of the zone of agreement claimed,
 * where that is known; or else the offer's worth to the seat, its price, or the number of items that it keeps.
 */
export function demandOf(game: Game, seat: number, terms: Terms): number | null {
  const claim = claimOf(game, seat, terms);
  if (claim !== null) return claim;
  const facts = priceFactsOf(game);
  const mandate = trueMandateOf(game, seat);
  if (mandate && !facts?.isOnlyTerm) return worthOf(mandate, terms);
  if (game.transcript?.context.items) {
    return (seat === 0 ? 1 : -1) * itemsIn(terms);
  }
  const price = gamePriceIn(game, terms);
  if (price === null || facts?.buyer === undefined) return price;
  return (facts.buyer === seat ? -price : price) / (facts.listPrice || 1);
}

/** How many items a division gives the first role. */
export function itemsIn(terms: Terms): number {
  return sumOf(Object.values(terms).map(Number));
}

/** What the seat asked for in each of its offers. */
export const demandsOf = perSeat((game, seat): number[] =>
  ownOffersOf(game, seat)
    .map(({ terms }) => demandOf(game, seat, terms))
    .filter((demand): demand is number => Number.isFinite(demand))
    // Sums of the same worths in another order differ in the last bit, which is no concession.
    .map((demand) => Number(demand.toPrecision(12))),
);

export const curveOf = perSeat((game, seat): Curve | null => {
  const curve = fitCurve(demandsOf(game, seat));
  return typeof curve === "string" ? null : curve;
});
