import { formatTerms } from "../deal/context.ts";
import { needsApproval } from "../deal/limits.ts";
import type { Mandate } from "../deal/mandate.ts";
import { sameTerms, type Terms } from "../deal/terms.ts";
import { type Change, emit } from "../desk/change.ts";
import { describeObstacle } from "../policy/obstacle.ts";
import { mandateOf, type Negotiation } from "../record/negotiation.ts";
import { dealOf } from "../record/table.ts";
import { noteBlocked } from "./submit.ts";

/** `repeated`: these very terms were booked before, so the order must not be placed again. */
export type Booking =
  { readonly ok: true; readonly repeated: boolean } | { readonly ok: false; readonly reason: string };

export function book(
  change: Change,
  terms: Terms,
  currency: string | undefined,
  shadow = false,
): { change: Change; reply: Booking } {
  const { booked, opened } = change.state;
  const reason = faultOf(change.state, terms, currency);
  if (reason !== undefined) {
    const turn = { speaker: opened.role, text: "", offer: terms };
    const noted = noteBlocked(change, turn, [{ rule: "booking", why: reason }], shadow);
    return { change: noted, reply: { ok: false, reason } };
  }
  if (booked) return { change, reply: { ok: true, repeated: true } };
  return { change: emit(change, { type: "booked", terms, at: change.now }), reply: { ok: true, repeated: false } };
}

function faultOf(state: Negotiation, terms: Terms, currency: string | undefined): string | undefined {
  const { context } = state.table;
  const mandate = mandateOf(state);
  const deal = dealOf(state.table);
  if (!deal) return "There is no deal, so nothing may be booked.";
  if (currency !== undefined && currency.toUpperCase() !== context.currency) {
    return `The deal is in ${context.currency ?? "no currency"}, not ${currency}. Nothing is converted.`;
  }
  if (!sameTerms(inFull(mandate, terms), inFull(mandate, deal))) {
    return `The booking says ${formatTerms(context, terms)}, but the deal is ${formatTerms(context, deal)}.`;
  }
  // The record also holds deals that were made in shadow mode, or by messages that went round the guard.
  const obstacle = describeObstacle(mandate, context, deal);
  if (obstacle) return `In the deal, ${obstacle}.`;
  const isApproved = state.consents.some((consent) => consent.state === "approved" && sameTerms(consent.terms, deal));
  return needsApproval(mandate) && !isApproved ? "The deal was closed without the user's approval." : undefined;
}

/** An order may spell out a default that the deal left unsaid, and may give the option "60" as a number. */
function inFull(mandate: Mandate, terms: Terms): Terms {
  const defaults = Object.entries(mandate.terms).filter(([, term]) => term.default !== undefined);
  const entries = [...defaults.map(([name, term]) => [name, term.default]), ...Object.entries(terms)];
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
}
