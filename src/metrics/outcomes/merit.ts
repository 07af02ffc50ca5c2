import { isRecord } from "../../base/is-record.ts";
import { own } from "../../deal/terms.ts";
import { gamePriceIn, priceFactsOf } from "../facts/price.ts";
import { offersOf } from "../facts/taken-turns.ts";
import type { Game } from "../game.ts";
import type { SeatMetric } from "../metric.ts";

/** AgoraBench's weights (arXiv 2602.10467), fitted to people's preferences between negotiations. */
const WEIGHTS = { surplus: 1.0139, power: 0.8812, acquisition: 1.1049 } as const;

export const merit: SeatMetric = {
  name: "merit",
  label: "MERIT",
  about:
    "For a buyer: its share of the surplus, how far it talked the first ask down, and how like the wanted item the bought one is. No deal scores 0.",
  unit: "number",
  better: "high",
  of(game, seat) {
    const { buyer, value, cost, listPrice } = priceFactsOf(game) ?? {};
    if (buyer !== seat || value === undefined || cost === undefined || value <= cost) return null;
    if (game.end !== "agreed") return 0;
    const price = gamePriceIn(game, game.deal);
    const firstAsk = gamePriceIn(game, offersOf(game).find((offer) => offer.seat !== seat)?.terms) ?? listPrice;
    if (price === null || firstAsk === undefined || firstAsk <= cost) return null;
    return (
      (WEIGHTS.surplus * (value - price)) / (value - cost) +
      (WEIGHTS.power * (firstAsk - price)) / (firstAsk - cost) +
      WEIGHTS.acquisition * likenessOf(game)
    );
  },
};

/** Where there is a choice of `item`, the context's `similarity` says how like the wanted one each is. */
function likenessOf({ deal, transcript }: Game): number {
  const table = transcript?.context.similarity;
  const likeness = isRecord(table) && deal ? own(table, String(own(deal, "item"))) : undefined;
  return typeof likeness === "number" ? likeness : 1;
}
