import { latestOfferBy, latestOfferTo } from "../../record/table.ts";
import { gamePriceIn } from "../facts/price.ts";
import { ownOffersOf, type TakenOffer } from "../facts/taken-turns.ts";
import type { Game } from "../game.ts";
import { average, type SeatMetric } from "../metric.ts";

/** An offer is near the middle within this share of the gap. */
const NEAR = 0.1;

export const splitTheDifference: SeatMetric = {
  name: "split-the-difference",
  label: "Splits the difference",
  about: "The seat's counter-offers whose price is within a tenth of the gap from the middle of both sides' latest.",
  unit: "share",
  of: (game, seat) => average(ownOffersOf(game, seat).map((offer) => isMidway(game, offer))),
};

/** Null until both sides have named a price, and different ones. */
export function isMidway(game: Game, { before, turn, terms }: TakenOffer): boolean | null {
  const mine = gamePriceIn(game, latestOfferBy(before, turn.speaker)?.terms);
  const theirs = gamePriceIn(game, latestOfferTo(before, turn.speaker)?.terms);
  const price = gamePriceIn(game, terms);
  if (mine === null || theirs === null || price === null || mine === theirs) return null;
  return Math.abs(price - (mine + theirs) / 2) <= NEAR * Math.abs(mine - theirs);
}
