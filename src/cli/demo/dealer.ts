import { formatMoney, roundMoney } from "../../deal/money.ts";
import type { Terms } from "../../deal/terms.ts";
import { safeMove } from "../../desk/safe-move.ts";
import { toArray } from "../../record/chain.ts";
import { type Negotiation, viewOf } from "../../record/negotiation.ts";
import { replyOf } from "../../strategy/reply.ts";
import { strategyNamed } from "../../strategy/strategies.ts";

const DOC_FEE = 499;
const TAX_PERCENT = 6;
/** The dealer's messages, counted from 0: the one that gives up the fee, and the one that gives up the sale. */
const WAIVES_AT = 1;
const LEAVES_AT = 8;

/** The simulated dealer's next message. It opens with a worksheet, and sends another when it waives its fee. */
export function dealerMessage(state: Negotiation): string {
  const seen = viewOf(state, "dealer");
  const view = { ...seen, seed: 1, maxTurns: Math.max(seen.maxTurns ?? 0, state.table.turnCount + 2) };
  const sent = toArray(state.table.turns).filter(({ speaker }) => speaker === "dealer").length;
  const { act, offer } = safeMove(view, sent < LEAVES_AT ? strategyNamed("linear")(view) : { act: "quit" });
  if (act !== "offer" || !offer || sent > WAIVES_AT) return replyOf(view, { act, offer }).text ?? "";
  return sent < WAIVES_AT
    ? `Here are the numbers.\n${worksheet(offer, DOC_FEE)}`
    : `I can come down, and I'll waive the doc fee.\n${worksheet(offer, 0)}`;
}

function worksheet({ price: given, delivery, warranty }: Terms, fee: number): string {
  const money = (amount: number): string => formatMoney("USD", amount);
  const price = Number(given);
  const tax = roundMoney("USD", (price * TAX_PERCENT) / 100);
  return [
    `Vehicle price: ${money(price)}`,
    ...(fee > 0 ? [`Doc fee: ${money(fee)}`] : []),
    `Sales tax (${TAX_PERCENT}%): ${money(tax)}`,
    `Total out the door: ${money(price + fee + tax)}`,
    `That is with delivery in ${delivery} days and ${warranty === "none" ? "no warranty" : `a warranty of ${warranty}`}.`,
  ].join("\n");
}
