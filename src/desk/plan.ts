import { listOf, sentences } from "../base/words.ts";
import { completed } from "../deal/complete-terms.ts";
import { labelOf } from "../deal/context.ts";
import { isWithinMandate, needsApproval } from "../deal/limits.ts";
import { differingTerms, sameTerms, type Terms } from "../deal/terms.ts";
import { worthOf } from "../deal/worth.ts";
import type { Purpose } from "../language/brief.ts";
import { describeObstacle } from "../policy/obstacle.ts";
import { findLatest } from "../record/chain.ts";
import type { Move } from "../record/move.ts";
import { type Negotiation, openQuestions, viewOf, waitingConsent } from "../record/negotiation.ts";
import type { Reading } from "../record/reading.ts";
import { choicesOf, dealOf, type Handshake, latestOfferBy, latestOfferTo, standingOfferTo } from "../record/table.ts";
import type { View } from "../record/view.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { closedTerms, withYielded, yieldedTerms } from "./closed-terms.ts";
import { declinedTerms, wasDeclined } from "./consent.ts";
import { explainAcceptance, explainLeaving, explainOffer, noteOnLines, warnOfPressure } from "./explain.ts";
import { nextMove } from "./next-move.ts";
import { linesInDoubt, whyUnchecked } from "./questions.ts";
import { counterpartNameOf } from "./summary.ts";
import { isPositionUnread, unconfirmedTerms } from "./unconfirmed.ts";
import { workingMandate } from "./working-mandate.ts";

const UNREAD = "This would do, but a later message of theirs could not be read.";

/** The next message, decided but not yet worded. */
export interface ReplyPlan extends Omit<Move, "act"> {
  readonly purpose: Purpose;
  readonly tentative?: boolean;
  /** Terms that need the user's yes. */
  readonly consent?: Terms;
  /** The rival quote that may be cited. */
  readonly cite?: Terms;
  /** The question is for every charge and the total. */
  readonly asksForTotal?: boolean;
  /** The user chose this move, which answers any open question and overrides their earlier no. */
  readonly isUsersOwn?: boolean;
  /** The reason, for the user. */
  readonly explanation: string;
}

/** All that a plan is made from. */
interface Occasion {
  readonly state: Negotiation;
  readonly strategy: Strategy;
  readonly now: string;
  /** Their message, when it has just arrived. */
  readonly reading?: Reading;
  /** The negotiation of the same group that the user has said yes to. */
  readonly budgetHolder?: Negotiation;
}

export function deskView(state: Negotiation, now: string): View {
  return { ...viewOf(state, state.opened.role), mandate: workingMandate(state), now };
}

/** What to say next, or null if nothing should be said. */
export function planNext(occasion: Occasion): ReplyPlan | null {
  const { state, budgetHolder } = occasion;
  const { table } = state;
  if (table.end) return planClosing(state);
  if (budgetHolder) {
    const explanation = `You have said yes to ${counterpartNameOf(budgetHolder)}, and the budget covers one deal.`;
    return { purpose: dealOf(budgetHolder.table) ? "walk-away" : "wait", explanation };
  }
  const view = deskView(state, occasion.now);
  const questions = openQuestions(state);
  if (questions.length > 0) return { purpose: "clarify", explanation: `Ask before going on. ${questions.join(" ")}` };
  // A counter-offer that is worked out from lines in doubt could be absurd. A charge with no amount is asked about once.
  const fresh = occasion.reading?.doubts.filter(({ kind }) => kind === "total") ?? [];
  const gaps = fresh.length > 0 ? fresh : linesInDoubt(state);
  const unchecked = table.handshake ? whyUnchecked(state, table.handshake.terms) : gaps.map(({ why }) => why).join(" ");
  if (unchecked) return askingForTotal(unchecked);
  if (table.handshake) return planHandshake(state, view, table.handshake);
  const plan = unlessReopening(
    state,
    view,
    planYielding(occasion, view) ?? planWaiting(occasion, view) ?? planBargaining(occasion, view),
  );
  const open = plan.purpose === "accept" && plan.offer ? whyUnchecked(state, plan.offer) : undefined;
  if (open) return askingForTotal(open);
  const isTaking = plan.purpose === "accept" || plan.purpose === "restate";
  const explanation = sentences(
    plan.explanation,
    plan.offer !== undefined && noteOnLines(view, plan.offer),
    !isTaking && warnOfPressure(view, occasion.reading?.claims),
  );
  return { ...plan, explanation };
}

function askingForTotal(why: string): ReplyPlan {
  const explanation = `The total is not known, so your limits cannot be checked. ${why} If you know, correct the worksheet. If not, ask.`;
  return { purpose: "clarify", asksForTotal: true, explanation };
}

/** One last message after the end, and then silence however often they write. */
function planClosing({ table, turns, opened }: Negotiation): ReplyPlan | null {
  const deal = dealOf(table);
  const ourLast = findLatest(turns, (turn) => turn.speaker === opened.role && turn.to === undefined);
  if (deal) {
    const isConfirmed = ourLast?.act === "accept" && !ourLast.tentative;
    return isConfirmed
      ? null
      : { purpose: "confirm", offer: deal, explanation: "Send this to put the terms in writing." };
  }
  const ending = findLatest(turns, (turn) => turn.act === "quit");
  const hasAnswered = findLatest(turns, (turn) => turn === ending || turn === ourLast) === ourLast;
  if (hasAnswered) return null;
  return table.end?.how === "walked-away" && table.end.by !== opened.role
    ? {
        purpose: "farewell",
        explanation: "They have ended the negotiation. A short goodbye is all that is left, if you want one.",
      }
    : { purpose: "walk-away", explanation: "Send this to let them know." };
}

/** Terms that are our own standing offer must be withdrawn. A rejection would leave them there to be accepted again. */
export function refusalOf({ table, opened }: Negotiation, terms: Terms): "withdraw" | "decline" {
  const ours = latestOfferBy(table, opened.role);
  const isOurs = ours?.state === "standing" && choicesOf(ours).some((choice) => sameTerms(choice, terms));
  return isOurs ? "withdraw" : "decline";
}

function planHandshake(state: Negotiation, view: View, { terms, awaiting }: Handshake): ReplyPlan | null {
  const { table, you, mandate } = view;
  const ourLast = findLatest(table.turns, (turn) => turn.speaker === you && turn.offer !== undefined);
  if (!awaiting.includes(you)) {
    const explanation = "You have said yes. It is a deal once their side confirms.";
    return ourLast?.act === "accept" && !ourLast.tentative ? null : { purpose: "confirm", offer: terms, explanation };
  }
  if (wasDeclined(state, terms) && !waitingConsent(state)) {
    const explanation = "You have already said no to these terms. If you have changed your mind, accept them.";
    return { purpose: refusalOf(state, terms), explanation };
  }
  const obstacle = describeObstacle(mandate, view.context, terms);
  if (obstacle) {
    return {
      purpose: refusalOf(state, terms),
      explanation: `These terms cannot be approved: ${obstacle}. To take them, change the mandate.`,
    };
  }
  if (!isWithinMandate(mandate, terms)) {
    return restating(view, completed(mandate, terms, undefined), "They have agreed, but some terms were never named.");
  }
  if (isPositionUnread(state)) return restating(view, terms, UNREAD);
  const explanation = `${explainAcceptance(view, terms, undefined)} Nothing is final until you approve.`;
  const isFirstAsk = waitingConsent(state) === undefined && ourLast?.act !== "accept";
  return isFirstAsk
    ? { purpose: "accept", offer: terms, tentative: true, consent: terms, explanation }
    : { purpose: "wait", consent: terms, explanation };
}

/** They have asked us to drop a term on which our offer still differs. Giving it up is this turn's whole concession. */
function planYielding(occasion: Occasion, view: View): ReplyPlan | undefined {
  const yielded = yieldedTerms(occasion.state);
  const ours = latestOfferBy(view.table, view.you)?.terms ?? {};
  const names = differingTerms(yielded, ours);
  if (names.length === 0) return undefined;
  const plan = planBargaining(
    { ...occasion, strategy: () => ({ act: "offer", offer: { ...ours, ...yielded } }) },
    view,
  );
  const explanation = `${askedToDrop(names)}, so this gives that up and nothing more.`;
  return plan.purpose === "counter" ? { ...plan, explanation } : plan;
}

/** With a closed term at a value that we cannot or will not take, there is nothing left to offer. */
function unlessReopening(state: Negotiation, { mandate, context }: View, plan: ReplyPlan): ReplyPlan {
  const closed = closedTerms(state);
  const names = differingTerms(closed, plan.offer ?? {});
  if (names.length === 0) return plan;
  const obstacle = describeObstacle(mandate, context, { ...plan.offer, ...closed });
  const choice = obstacle ? `, but ${obstacle}. Change the mandate, or quit.` : ". Accept their offer, or quit.";
  return { purpose: "wait", explanation: `${askedToDrop(names)}${choice}` };
}

function askedToDrop(names: readonly string[]): string {
  return `They asked you to drop the subject of ${listOf(names.map(labelOf))}`;
}

/** When the ball is in their court, a new offer would only bid against ourselves. */
function planWaiting({ state, reading }: Occasion, view: View): ReplyPlan | undefined {
  const { table, you, mandate } = view;
  const ours = latestOfferBy(table, you);
  const theirs = standingOfferTo(table, you);
  const isOursLive = ours?.state === "standing" && !wasDeclined(state, ours.terms);
  const isMet = ours !== undefined && theirs !== undefined && sameTerms(ours.terms, theirs.terms);
  if (isOursLive && !ours.tentative && !isMet && (needsApproval(mandate) || !isWithinMandate(mandate, ours.terms))) {
    return { purpose: "withdraw", explanation: "Your standing offer is firm, and your mandate no longer allows it." };
  }
  const asksSomething = reading?.act === "say" && reading.asks.length > 0;
  if (!ours && !theirs && asksSomething && !reading.asks.some((topic) => topic === "budget" || topic === "other")) {
    return { purpose: "answer", explanation: "They made no offer, so this answers them and gives nothing away." };
  }
  // A counter-offer that has run out since was an answer all the same.
  const latest = latestOfferTo(table, you);
  const answer = latest?.state === "expired" ? latest : theirs;
  const isUnanswered = isOursLive && isWithinMandate(mandate, ours.terms) && ours.turn > (answer?.turn ?? -1);
  if (!isUnanswered) return undefined;
  if (asksSomething) {
    return { purpose: "answer", explanation: "They asked a question and made no new offer, so your offer stands." };
  }
  // Standing on their number is an answer, and the strategy weighs it. Small talk earns no concession.
  if (theirs && reading?.claims.some(({ kind }) => kind === "limit")) return undefined;
  if (reading?.act === "withdraw") {
    return { purpose: "invite", explanation: "Their offer is gone. Ask whether another is coming, and quit if not." };
  }
  const explanation = "They have put no new figure to you. Moving now would be bidding against yourself.";
  // Asking and restating take turns, so that neither nags.
  const wasInvited = findLatest(table.turns, (turn) => turn.speaker === you)?.act === "say";
  if (table.turns?.last.speaker !== you && !theirs && !wasInvited) return { purpose: "invite", explanation };
  return { purpose: "hold", offer: ours.terms, tentative: needsApproval(mandate), explanation };
}

function planBargaining({ state, strategy }: Occasion, view: View): ReplyPlan {
  const [yielded, declined] = [yieldedTerms(state), declinedTerms(state)];
  const { act, ...move } = nextMove(withYielded(view, yielded), strategy, declined);
  const { table, you, mandate } = view;
  const { offer } = move;
  const tentative = needsApproval(mandate);
  if (act === "quit") return { purpose: "walk-away", reason: move.reason, explanation: explainLeaving(view) };
  if (offer === undefined) {
    return { ...move, purpose: "invite", explanation: "It is worth hearing more from them before naming new terms." };
  }
  const ours = latestOfferBy(table, you);
  const theirs = standingOfferTo(table, you);
  const isRepeat = ours !== undefined && sameTerms(ours.terms, offer);
  if (act === "accept") {
    if (isPositionUnread(state)) return restating(view, offer, UNREAD);
    if (differingTerms(yielded, theirs?.terms ?? {}).length > 0) return restating(view, offer, "This would do.");
    const unconfirmed = unconfirmedTerms(table, you);
    if (unconfirmed.length > 0 && !isRepeat) {
      return restating(
        view,
        offer,
        `This would do, but they have not said that they moved on ${listOf(unconfirmed.map(labelOf))}.`,
      );
    }
    const explanation = explainAcceptance(view, offer, move.reason);
    return { ...move, purpose: "accept", tentative, consent: tentative ? offer : undefined, explanation };
  }
  const { rival } = state;
  const isRivalBetter = rival && theirs && worthOf(mandate, rival.terms) > worthOf(mandate, theirs.terms);
  return {
    ...move,
    purpose: ours === undefined ? "open" : isRepeat ? "hold" : "counter",
    tentative,
    cite: isRivalBetter ? rival.terms : undefined,
    explanation: explainOffer(view, offer, move.reason, declined),
  };
}

function restating({ mandate }: View, offer: Terms, why: string): ReplyPlan {
  const explanation = `${why} This puts the whole deal to them before you commit.`;
  return { purpose: "restate", offer, tentative: needsApproval(mandate), explanation };
}
