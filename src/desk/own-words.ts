import { InputError } from "../base/errors.ts";
import { capitalise } from "../base/words.ts";
import { completed } from "../deal/complete-terms.ts";
import { formatTerms } from "../deal/context.ts";
import { needsApproval } from "../deal/limits.ts";
import { formatMoney } from "../deal/money.ts";
import { differingTerms, sameTerms, type Terms } from "../deal/terms.ts";
import { missingTerms, worthOf } from "../deal/worth.ts";
import { describeObstacle } from "../policy/obstacle.ts";
import { observeAhead, watchFor } from "../policy/watches.ts";
import type { Reader } from "../reading/reader.ts";
import { takeApart } from "../reading/words.ts";
import { applyTurn } from "../record/apply-turn.ts";
import { findLatest } from "../record/chain.ts";
import type { Negotiation } from "../record/negotiation.ts";
import { turnOfReading } from "../record/reading.ts";
import { choicesOf, hasSaidYes, latestOfferBy, latestOfferTo, standingOfferTo } from "../record/table.ts";
import type { Turn } from "../record/turn.ts";
import { type Change, emit, withWarning } from "./change.ts";
import { yieldedTerms } from "./closed-terms.ts";
import { requestConsent } from "./consent.ts";
import { costParagraph } from "./cost-paragraph.ts";
import { refuseIfClosed } from "./endings.ts";
import { checkedText, type Message, settingOf, timeFieldsOf } from "./incoming.ts";
import { aboutOwnWords, objectionInWords } from "./own-words-wording.ts";
import type { ReplyPlan } from "./plan.ts";
import { isTheirTotalInDoubt, whyUnchecked } from "./questions.ts";
import { workingMandate } from "./working-mandate.ts";
import { worksheetOf } from "./worksheet.ts";

// What the user does for themselves: an offer of their own, an edit of the draft, a message that they already sent.

function refuseObstacle(state: Negotiation, terms: Terms): void {
  const obstacle = describeObstacle(workingMandate(state), state.table.context, terms);
  if (obstacle) throw new InputError("outside_mandate", `Not drafted: ${obstacle}. Change the terms, or the mandate.`);
}

/** The user's own offer. Terms that it leaves out stay as in the draft, or in their last offer. */
export function planOwnOffer(state: Negotiation, terms: Terms): ReplyPlan {
  refuseIfClosed(state);
  const { table, opened, draft } = state;
  const mandate = workingMandate(state);
  const ours = latestOfferBy(table, opened.role);
  const offer = completed(mandate, terms, draft?.turn.offer ?? ours?.terms);
  refuseObstacle(state, offer);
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
    refuseObstacle(state, taken);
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
  refuseObstacle(state, theirs);
  refuseUnchecked(state, theirs);
  const tentative = needsApproval(mandate);
  const yielded = table.handshake ? {} : yieldedTerms(state);
  if (missingTerms(mandate, theirs).length > 0 || differingTerms(yielded, theirs).length > 0) {
    const offer = completed(mandate, { ...theirs, ...yielded }, latestOfferBy(table, opened.role)?.terms);
    refuseObstacle(state, offer);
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

/** Something has changed under a draft in the user's own words. It stays the draft if it still passes every check. */
export function keepingOwnWords(before: Negotiation, change: Change, reader: Reader): Change {
  const text = before.draft?.isOwn ? before.draft.turn.text : undefined;
  if (text === undefined || change.state.draft?.isOwn || change.state.ownWords !== text) return change;
  try {
    return withWarning(
      editDraft(change, text, reader),
      "Your own wording is kept as the draft. Check that it still fits.",
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const why = error.message.replace(/^Not (?:saved|drafted)[.,:] (?:since )?/, "");
    return withWarning(change, `Your own wording no longer passes the checks, so it is kept aside. ${capitalise(why)}`);
  }
}

/** Replaces the draft with the user's words, once they have been read back and have passed the guard. */
export function editDraft(change: Change, text: string, reader: Reader): Change {
  const { state } = change;
  const { draft, table, opened } = state;
  if (!draft) refuseIfClosed(state);
  // What the desk wrote of the total only repeats their lines, and is no part of the move.
  const costs = draft && costParagraph(state, draft.turn.act === "offer" ? "offer" : "accept", draft.turn.offer);
  const own = costs ? checkedText(text).replace(costs, (paragraph) => " ".repeat(paragraph.length)) : checkedText(text);
  const reading = { ...reader(own, settingOf(change, opened.role)), quotes: undefined };
  const [doubt] = reading.doubts.filter(({ kind }) => kind !== "extra" && kind !== "total");
  if (doubt) throw new InputError("unclear_edit", `Not saved, since it could be misread. ${aboutOwnWords(doubt.why)}`);

  const read = turnOfReading(opened.role, text, reading);
  const terms = table.end ? read.offer : applyTurn(table, read).turns?.last.offer;
  for (const any of terms && !table.end ? [terms, ...reading.packages] : []) refuseObstacle(state, any);
  const isApproved = read.act === "accept" && hasSaidYes(table, opened.role);
  const mustWait = terms !== undefined && !table.end && !isApproved && needsApproval(workingMandate(state));
  const turn: Turn = { ...read, reading, ...(mustWait && { tentative: true }) };
  if (turn.act === "accept" && terms) refuseUnstatedTotal(state, terms, text);
  const objections = observeAhead(watchFor(state), { ...turn, text: own }).verdict.findings;
  if (objections.length > 0) {
    throw new InputError("edit_blocked", `Not saved. ${objections.map(objectionInWords).join(" ")}`);
  }

  const isSameMove =
    draft !== null && draft.turn.act === turn.act && sameTerms(draft.turn.offer ?? {}, terms ?? draft.turn.offer ?? {});
  const asked = mustWait && turn.act === "accept" ? requestConsent(change, terms) : change;
  const explanation = isSameMove ? draft.explanation : "These are your own words.";
  const saved = emit(asked, {
    type: "drafted",
    turn,
    isOwn: true,
    reason: isSameMove ? draft.reason : undefined,
    explanation,
  });
  const readAs = terms
    ? `${turn.act === "accept" ? "accepting" : "offering"} ${formatTerms(table.context, terms)}`
    : READ_AS[reading.act];
  return withWarning(
    withWarning(saved, isSameMove ? undefined : `Your draft is read as ${readAs}.`),
    mustWait && !reading.tentative
      ? "It does not say that it is subject to your final yes, so they may take it as binding."
      : undefined,
  );
}

/** No deal rests on a total that only we worked out: either they have stated it, or our yes does. */
function refuseUnstatedTotal(state: Negotiation, terms: Terms, text: string): void {
  refuseUnchecked(state, terms);
  const { total, isTotalStated } = worksheetOf(state, terms);
  if (total === null || isTotalStated || !workingMandate(state).quoted) return;
  const { currency } = state.table.context;
  if (takeApart(text, currency).words.some(({ figure }) => figure?.value === total)) return;
  const why = `They have not stated the total, so your yes must: say that it depends on ${formatMoney(currency, total)} in all.`;
  throw new InputError("edit_blocked", `Not saved. ${why}`);
}

function refuseUnchecked(state: Negotiation, terms: Terms): void {
  if (isTheirTotalInDoubt(state)) {
    throw new InputError(
      "total_unknown",
      "Not drafted: a message of theirs since that offer is in doubt, and may have changed it. Answer the question about it, or correct it.",
    );
  }
  const why = state.table.end ? undefined : whyUnchecked(state, terms);
  if (why === undefined) return;
  throw new InputError(
    "total_unknown",
    `Not drafted: your limits cannot be checked while the total is unknown. ${why} Ask them, or correct the worksheet.`,
  );
}

const READ_AS = {
  offer: "an offer",
  accept: "a yes",
  reject: "turning their offer down",
  withdraw: "taking your offer back",
  quit: "walking away",
  say: "making no offer",
};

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
