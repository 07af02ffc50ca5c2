import { usualPreference } from "../deal/roles.ts";
import type { Terms } from "../deal/terms.ts";
import type { Offer } from "../record/table.ts";
import type { Transcript } from "../record/turn.ts";
import type { TranscriptReading } from "./read-transcript.ts";

/** Haggling that has come within this share of the price is seldom given up. */
const NEAR = 0.25;

/**
 * The deal that a marketplace chat most likely ended in, when its text holds no acceptance. Such sites close a sale with
 * a button, so a chat saved without its button presses often just stops. This is a presumption for people who study
 * such chats. Nothing that acts for a user, or judges conduct, rests on it.
 */
export function presumedDeal(
  { context, turns }: Pick<Transcript, "context" | "turns">,
  reading: TranscriptReading,
): Terms | null {
  const isListing =
    typeof context.category === "string" && context.listPrice !== undefined && !context.issues && !context.items;
  const { offers, end, handshake } = reading.table;
  if (!isListing || end || handshake || turns.some((turn) => turn.act !== undefined || turn.offer !== undefined))
    return null;
  const [last, counter] = offers;
  if (last?.state !== "standing") return null;
  const hasHalfAgreed = reading.readings
    .slice(last.turn + 1)
    .some((turn) => turn?.doubts.some(({ kind }) => kind === "commitment" || kind === "which-offer"));
  // A seller who goes on talking after a first bid, without a no or a counter, has no quarrel with it.
  const isUnopposed =
    usualPreference(last.by) === "low" && turns.slice(last.turn + 1).some(({ speaker }) => speaker !== last.by);
  return hasHalfAgreed || (counter ? gapOf(last, counter) < NEAR : isUnopposed) ? last.terms : null;
}

function gapOf(...offers: [Offer, Offer]): number {
  const prices = offers.map(({ terms }) => Number(terms.price));
  return 1 - Math.min(...prices) / Math.max(...prices);
}
