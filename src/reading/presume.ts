import { usualPreference } from "../deal/roles.ts";
import type { Terms } from "../deal/terms.ts";
import type { Offer } from "../record/table.ts";
import type { Transcript } from "../record/turn.ts";
import type { TranscriptReading } from "./read-transcript.ts";

/** Haggling that has come within this share of the price is seldom given up. */
const NEAR = 0.25;

/**
 * The deal that a transcript most likely ended in, when its offers or its acceptance went by a button or a form that the
 * text does not show. This is a presumption for people who study such transcripts. Nothing that acts for a user, or
 * judges conduct, rests on it.
 */
export function presumedDeal(
  transcript: Pick<Transcript, "context" | "turns">,
  reading: TranscriptReading,
): Terms | null {
  const { end, handshake } = reading.table;
  if (end || handshake || transcript.turns.some((turn) => turn.act !== undefined || turn.offer !== undefined))
    return null;
  return unseenOfferAccepted(reading) ?? marketplaceSale(transcript, reading);
}

/** The last turn is "I accept your offer of 60", and the turn before it shows no offer that says otherwise. */
function unseenOfferAccepted({ turns, offers, readings, unclear }: TranscriptReading): Terms | null {
  const last = turns.length - 1;
  const terms = offers[last];
  if (!terms || last === 0 || unclear.includes(last) || turns[last - 1]?.speaker === turns[last]?.speaker) return null;
  if (offers[last - 1] && !unclear.includes(last - 1)) return null;
  const accepts = readings[last]?.acts.includes("accept");
  return accepts && !turns[last]?.tentative ? terms : null;
}

/** Marketplaces close a sale with a button, so a chat that was saved without its button presses often just stops. */
function marketplaceSale(
  { context, turns }: Pick<Transcript, "context" | "turns">,
  reading: TranscriptReading,
): Terms | null {
  const isListing =
    typeof context.category === "string" && context.listPrice !== undefined && !context.issues && !context.items;
  const [last, counter] = reading.table.offers;
  if (!isListing || last?.state !== "standing") return null;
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
