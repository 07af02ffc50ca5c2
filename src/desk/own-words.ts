import { InputError } from "../base/errors.ts";
import { completed } from "../deal/complete-terms.ts";
import { formatTerms } from "../deal/context.ts";
import { needsApproval } from "../deal/limits.ts";
import { differingTerms, sameTerms, type Terms } from "../deal/terms.ts";
import { missingTerms, worthOf } from "../deal/worth.ts";
import { moveObjections } from "../policy/gate.ts";
import { describeObstacle } from "../policy/obstacle.ts";
import type { Reader } from "../reading/reader.ts";
import { applyTurn } from "../record/apply-turn.ts";
import { findLatest } from "../record/chain.ts";
import type { Negotiation } from "../record/negotiation.ts";
import { turnOfReading } from "../record/reading.ts";
import { choicesOf, latestOfferBy, latestOfferTo, standingOfferTo } from "../record/table.ts";
import type { Turn } from "../record/turn.ts";
import { type Change, emit, withWarning } from "./change.ts";
import { usersCircumstances } from "./circumstances.ts";
import { yieldedTerms } from "./closed-terms.ts";
import { refuseIfClosed } from "./endings.ts";
import { checkedText, type Message, settingOf, timeFieldsOf } from "./incoming.ts";
import type { ReplyPlan } from "./plan.ts";
import { refuseIfHeld } from "./refusal.ts";
import { workingMandate } from "./working-mandate.ts";

// What the user does for themselves: an offer or a yes of their own, and a message that they already sent.

/** Refuses a move of the user's that the gate would hold, whatever its words. */
function refuseHeldMove(state: Negotiation, act: "offer" | "accept", offer: Terms): void {
  // The plan makes the terms whole afterwards, so here they are judged as they stand.
  const turn: Turn = { speaker: state.opened.role, text: "", act, offer, tentative: true };
  refuseIfHeld(moveObjections({ turn, act, choices: [offer], settled: {} }, usersCircumstances(state)), "Not drafted.");
}

/** The user's own offer. Terms that it leaves out stay as in the draft, or in their last offer. */
export function planOwnOffer(state: Negotiation, terms: Terms): ReplyPlan {
  refuseIfClosed(state);
  const { table, opened, draft } = state;
  const mandate = workingMandate(state);
  const ours = latestOfferBy(table, opened.role);
  const offer = completed(mandate, terms, draft?.turn.offer ?? ours?.terms);
  refuseHeldMove(state, "offer", offer);
  const tentative = needsApproval(mandate);
  const theirs = standingOfferTo(table, opened.role)?.terms;
  if (choicesOf(standingOfferTo(table, opened.role)).some((choice) => sameTerms(choice, offer)))
    return planOwnAcceptance(state, offer);
  if (
    theirs &&
    !describeObstacle(mandate, table.context, theirs) &&
    worthOf(mandate, completed(mandate, theirs, offer)) > worthOf(mandate, offer)
  ) {
    throw new InputError(
      "worse_than_theirs",
      `Not drafted: their own offer of ${formatTerms(table.context, theirs)} is better for you.`,
    );
  }
  return {
    purpose: ours ? "counter" : "open",
    offer,
    tentative,
    isUsersOwn: true,
    explanation: "This is your own offer.",
  };
}

/** The user takes their standing offer, though the desk would have bargained on. */
export function planOwnAcceptance(state: Negotiation, chosen?: Terms): ReplyPlan {
  refuseIfClosed(state);
  const { table, opened } = state;
  const mandate = workingMandate(state);
  const choices = choicesOf(standingOfferTo(table, opened.role));
  const allowed = choices.filter((choice) => !describeObstacle(mandate, table.context, choice));
  const best = allowed.toSorted((a, b) => worthOf(mandate, b) - worthOf(mandate, a))[0];
  const theirs = table.handshake?.terms ?? chosen ?? best ?? choices[0];
  const taken = table.handshake || chosen ? undefined : lastTaken(state);
  if (taken && (!theirs || worthOf(mandate, taken) > worthOf(mandate, theirs))) {
    refuseHeldMove(state, "offer", taken);
    const explanation =
      "Their last word was a yes to these terms, which is better than their own offer. This puts them again.";
    return { purpose: "restate", offer: taken, tentative: needsApproval(mandate), isUsersOwn: true, explanation };
  }
  if (!theirs) {
    const hasExpired = latestOfferTo(table, state.opened.role)?.state === "expired";
    const why = hasExpired
      ? "Their offer has expired. If they gave more time, correct its deadline."
      : "They have no standing offer to accept.";
    throw new InputError("no_offer", why);
  }
  refuseHeldMove(state, "accept", theirs);
  const tentative = needsApproval(mandate);
  const yielded = table.handshake ? {} : yieldedTerms(state);
  if (missingTerms(mandate, theirs).length > 0 || differingTerms(yielded, theirs).length > 0) {
    const offer = completed(mandate, { ...theirs, ...yielded }, latestOfferBy(table, opened.role)?.terms);
    refuseHeldMove(state, "offer", offer);
    return {
      purpose: "restate",
      offer,
      tentative,
      isUsersOwn: true,
      explanation: "Their offer leaves some terms out, so this puts the whole deal to them.",
    };
  }
  const explanation = "You chose to take their offer.";
  return {
    purpose: "accept",
    offer: theirs,
    tentative,
    consent: tentative ? theirs : undefined,
    isUsersOwn: true,
    explanation,
  };
}

/** The terms of ours that they said yes to, if they have made no move since. */
export function lastTaken({ table, opened }: Negotiation): Terms | undefined {
  const last = findLatest(table.turns, ({ speaker, act }) => speaker !== opened.role && act !== "say");
  return last?.act === "accept" && !last.about ? last.offer : undefined;
}

/** Records a message that the user sent by themselves. It has gone out, so it can be warned about but not stopped. */
export function recordOwn(
  change: Change,
  message: Pick<Message, "text" | "at" | "isDated" | "sender" | "recipient">,
  reader: Reader,
): Change {
  const { state } = change;
  const { text, sender, recipient } = message;
  const { role } = state.opened;
  const mandate = workingMandate(state);
  const reading = { ...reader(checkedText(text), settingOf(change, role, message)), quotes: undefined };
  const read = { ...turnOfReading(role, text, reading), reading };
  const terms = applyTurn(state.table, read).turns?.last.offer;
  const obstacle = terms && describeObstacle(mandate, state.table.context, terms);
  // Only a reading stands behind these terms, so they cannot close a deal until the user has seen them on a card.
  const turn = {
    ...read,
    ...timeFieldsOf(change, message),
    sender,
    recipient,
    ...(terms && !state.table.handshake && { tentative: true }),
  };
  return withWarning(emit(change, { type: "turn", turn }), obstacle && `In your own message, ${obstacle}.`);
}
