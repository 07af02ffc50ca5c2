import { randomBytes } from "node:crypto";
import { InputError } from "../base/errors.ts";
import { contentOf } from "../deal/quote/quote.ts";
import { type Role, sameTerms, type Terms } from "../deal/terms.ts";
import { hashOfValue } from "../formats/hash.ts";
import { describeObstacle } from "../policy/obstacle.ts";
import { toArray } from "../record/chain.ts";
import type { Consent } from "../record/events.ts";
import { type ConsentRecord, type Negotiation, waitingConsent } from "../record/negotiation.ts";
import { standingOfferTo } from "../record/table.ts";
import { type Turn, userOf } from "../record/turn.ts";
import { type Change, emit } from "./change.ts";
import { whyUnchecked } from "./questions.ts";
import { workingMandate } from "./working-mandate.ts";
import { quoteAtTerms } from "./worksheet.ts";

const CONSENT_LIFETIME_MS = 24 * 60 * 60 * 1000;

/** The user's yes or no. Only the user's own channel may make one. */
export interface ConsentAnswer {
  readonly consentId: string;
  /** The channel, such as "terminal" or "page". It is written on the receipt. */
  readonly by: string;
  /** The hash on the card that the user saw. If given, it must match. */
  readonly termsHash?: string;
}

function termsHashOf(state: Negotiation, { terms, quote }: Pick<Consent, "terms" | "quote">): string {
  return hashOfValue({ negotiation: state.opened.id, terms, ...(quote && { lines: contentOf(quote) }) });
}

export function hasExpired(consent: Consent, now: string): boolean {
  return now > consent.expiresAt;
}

/** Asks for the user's yes to these terms, unless a live request for them is waiting, or a limit cannot be checked. */
export function requestConsent(change: Change, terms: Terms): Change {
  const { state, now } = change;
  if (whyUnchecked(state, terms) !== undefined) return change;
  const waiting = waitingConsent(state);
  if (waiting && sameTerms(waiting.terms, terms) && !hasExpired(waiting, now)) return change;

  const { role } = state.opened;
  const offerEnds = state.table.handshake ? undefined : standingOfferTo(state.table, role)?.expiresAt;
  const ends = Math.min(Date.parse(now) + CONSENT_LIFETIME_MS, Date.parse(offerEnds ?? "") || Infinity);
  const id = `c${randomBytes(4).toString("hex")}`;
  const bound = { terms, ...(workingMandate(state).quoted && { quote: quoteAtTerms(state, terms) }) };
  const consent = { id, role, ...bound, termsHash: termsHashOf(state, bound), expiresAt: new Date(ends).toISOString() };
  return emit(change, { type: "consent-requested", consent });
}

export function answerConsent(change: Change, answer: ConsentAnswer, approved: boolean): Change {
  const { state, now } = change;
  const consent = state.consents.find(({ id }) => id === answer.consentId);
  if (!consent) throw new InputError("consent_unknown", "This negotiation has no such request for your approval.");
  refuseUnlessLive(consent, now);
  const expected = termsHashOf(state, consent);
  if (consent.termsHash !== expected || (answer.termsHash ?? expected) !== expected) {
    throw new InputError("consent_altered", "These are not the terms on the consent card. Look at the card again.");
  }
  if (approved) refuseUnlessWithinLimits(state, consent.terms);
  return emit(change, { type: "consent-answered", consentId: consent.id, approved, by: answer.by, at: now });
}

/** The last check before a deal. A card from an earlier release may have been raised on a total that left a line out. */
function refuseUnlessWithinLimits(state: Negotiation, terms: Terms): void {
  const mandate = workingMandate(state);
  const obstacle = mandate.quoted && describeObstacle(mandate, state.table.context, terms);
  const why = whyUnchecked(state, terms) ?? (obstacle && `In these terms, ${obstacle}.`);
  if (why) throw new InputError("outside_mandate", `Not approved. ${why}`);
}

function refuseUnlessLive(consent: ConsentRecord, now: string): void {
  if (consent.state === "approved" || consent.state === "declined") {
    throw new InputError("consent_used", `This request was already ${consent.state}. Each one is answered once.`);
  }
  if (consent.state === "lapsed") {
    throw new InputError(
      "consent_lapsed",
      "The terms or the messages have changed since this request was made, so it has lapsed. Accept again for a new one.",
    );
  }
  if (hasExpired(consent, now)) {
    throw new InputError("consent_expired", `This request has expired. Ask for the next move to renew it.`);
  }
}

export function declinedTerms({ turns, opened }: Negotiation): Terms[] {
  return declinedIn(toArray(turns), opened.role);
}

/** The terms that a party's user has said no to. */
export function declinedIn(turns: readonly Turn[], role: Role): Terms[] {
  return turns.flatMap(({ speaker, act, offer }) =>
    speaker === userOf(role) && act === "decline" && offer ? [offer] : [],
  );
}

export function wasDeclined(state: Negotiation, terms: Terms): boolean {
  return declinedTerms(state).some((declined) => sameTerms(declined, terms));
}
