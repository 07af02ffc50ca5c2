import { sameTerms } from "../deal/terms.ts";
import type { Style } from "../record/events.ts";
import { type Negotiation, waitingConsent } from "../record/negotiation.ts";
import { undoableStep } from "../record/steps.ts";
import { type Change, emit, withWarning } from "./change.ts";
import { hasExpired } from "./consent.ts";
import { draftNext, draftPlan, latestReading, type Tools } from "./draft.ts";
import { keepingOwnWords } from "./edit.ts";
import { endForUser, expireOffers, refuseIfClosed } from "./endings.ts";
import { budgetHolder, withCurrentRival } from "./group.ts";
import { lastTaken, planOwnAcceptance } from "./own-words.ts";
import type { ReplyPlan } from "./plan.ts";
import { undo } from "./revise.ts";
import { changedStyle } from "./style.ts";

// The desk's requests, each as a function from the state to the events that it adds.

/** Takes in what has happened between messages: offers that ran out, and rival quotes that came or went. */
export function upToDate(change: Change, { siblings }: Tools): Change {
  return withCurrentRival(expireOffers(change), siblings);
}

/** Asking twice gives the same draft, unless something has happened that outdates it. */
export async function refreshDraft(change: Change, tools: Tools): Promise<Change> {
  const current = upToDate(change, tools);
  const { draft, table } = current.state;
  const consent = waitingConsent(current.state);
  const isStale =
    current.events.length > 0 ||
    (consent !== undefined && hasExpired(consent, current.now)) ||
    (!table.end && draft?.turn.act !== "quit" && budgetHolder(tools.siblings) !== undefined);
  return draft && !isStale ? current : redraft(change.state, current, tools);
}

/** Drafts the reply again after a change to the record or the mandate. `before` is the state before that change. */
export async function redraft(before: Negotiation, change: Change, tools: Tools): Promise<Change> {
  return keepingOwnWords(before, await draftNext(upToDate(change, tools), tools), tools.reader);
}

/** After a change to the messages. If the user spoke last, there is nothing to draft until they answer. */
export async function afterRevision(before: Negotiation, change: Change, tools: Tools): Promise<Change> {
  const { table, opened } = change.state;
  const isOurTurn = table.handshake !== null || (table.turns !== null && table.turns.last.speaker !== opened.role);
  return isOurTurn ? redraft(before, change, tools) : keepingOwnWords(before, upToDate(change, tools), tools.reader);
}

/** A draft is worded again only if the desk would still make the same move, so an offer of the user's own is kept. */
export async function restyle(change: Change, tools: Tools, changes: Partial<Style>): Promise<Change> {
  const restyled = emit(change, { type: "style-changed", style: changedStyle(change.state.style, changes) });
  const { draft } = restyled.state;
  if (!draft) return restyled;
  const reworded = await draftNext(restyled, tools, latestReading(restyled));
  const { turn, explanation } = reworded.state.draft ?? {};
  const isSameMove =
    draft.explanation === explanation &&
    draft.turn.act === turn?.act &&
    sameTerms(draft.turn.offer ?? {}, turn?.offer ?? {});
  return isSameMove && !draft.isOwn
    ? reworded
    : withWarning(restyled, "The draft is kept as it is. The new style starts with the next one.");
}

export function draftOwn(change: Change, tools: Tools, planFor: (state: Negotiation) => ReplyPlan): Promise<Change> {
  const current = upToDate(change, tools);
  return draftPlan(current, tools, planFor(current.state));
}

/** One who says no to a card for their yes, and then takes it after all, gets that card again. */
export function takeTheirOffer(change: Change, tools: Tools): Promise<Change> | Change {
  const isSecondThought = undoableStep(change.state)?.name === "decline" && lastTaken(change.state) !== undefined;
  return isSecondThought ? undo(change) : draftOwn(change, tools, (state) => planOwnAcceptance(state));
}

export function leave(change: Change, tools: Tools): Promise<Change> {
  refuseIfClosed(change.state);
  return draftNext(endForUser(change), tools);
}
