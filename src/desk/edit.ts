// The user's own wording of the draft.

import { InputError } from "../base/errors.ts";
import { formatTerms } from "../deal/context.ts";
import { sameTerms, type Terms } from "../deal/terms.ts";
import { needsYes, screen } from "../policy/gate.ts";
import type { Reader } from "../reading/reader.ts";
import type { Negotiation } from "../record/negotiation.ts";
import { hasSaidYes } from "../record/table.ts";
import type { Turn } from "../record/turn.ts";
import { type Change, emit, withWarning } from "./change.ts";
import { circumstancesOf } from "./circumstances.ts";
import { requestConsent } from "./consent.ts";
import { costParagraph } from "./cost-paragraph.ts";
import { refuseIfClosed } from "./endings.ts";
import { checkedText } from "./incoming.ts";
import { refuseIfHeld } from "./refusal.ts";
import { workingMandate } from "./working-mandate.ts";
import { worksheetOf } from "./worksheet.ts";

const NOT_SAVED = "Not saved.";

const READ_AS: Readonly<Record<string, string>> = {
  reject: "turning their offer down",
  withdraw: "taking your offer back",
  quit: "walking away",
};

/** Replaces the draft with the user's words, if they pass the gate. */
export function editDraft(change: Change, text: string, reader: Reader): Change {
  const { state } = change;
  const { draft } = state;
  if (!draft) refuseIfClosed(state);
  checkedText(text);
  // What the desk wrote of the total only repeats their lines, and is no part of the move.
  const costs = draft && costParagraph(state, draft.turn.act === "offer" ? "offer" : "accept", draft.turn.offer);
  const own = costs ? text.replace(costs, (paragraph) => " ".repeat(paragraph.length)) : text;
  const totalToState = (terms: Terms): number | undefined =>
    own !== text && sameTerms(terms, draft?.turn.offer ?? {}) ? undefined : unstatedTotal(state, terms);
  const circumstances = { ...circumstancesOf(change, reader, "user"), totalToState };
  const screening = screen(circumstances, { text: own });
  refuseIfHeld(screening.objections, NOT_SAVED);

  const { given, reading, unchecked } = screening;
  const { offer: terms, tentative } = screening.turn;
  // The other side gets only the words, so the record takes the terms that those name, and not the ones that they inherit.
  const turn: Turn = { ...given, text, reading, ...(tentative && { tentative }) };
  const isSameMove =
    draft !== null && draft.turn.act === turn.act && sameTerms(draft.turn.offer ?? {}, terms ?? draft.turn.offer ?? {});
  const needsCard =
    terms &&
    tentative &&
    turn.act === "accept" &&
    !state.table.end &&
    !hasSaidYes(state.table, turn.speaker) &&
    needsYes(circumstances);
  const saved = emit(needsCard ? requestConsent(change, terms) : change, {
    type: "drafted",
    turn,
    isOwn: true,
    reason: isSameMove ? draft.reason : undefined,
    explanation: isSameMove ? draft.explanation : "These are your own words.",
    ...(unchecked.length > 0 && { unchecked }),
  });
  const readAs = terms
    ? `${turn.act === "accept" ? "accepting" : "offering"} ${formatTerms(state.table.context, terms)}`
    : (READ_AS[turn.act ?? ""] ?? "making no offer");
  return [
    isSameMove ? undefined : `Your draft is read as ${readAs}.`,
    tentative && !reading?.tentative
      ? "It does not say that it is subject to your final yes, so they may take it as binding."
      : undefined,
    ...unchecked,
  ].reduce(withWarning, saved);
}

/** The total of these terms, if it rests on lines of theirs that only we have added up. */
function unstatedTotal(state: Negotiation, terms: Terms): number | undefined {
  const { total, isTotalStated } = worksheetOf(state, terms);
  return total === null || isTotalStated || !workingMandate(state).quoted ? undefined : total;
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
    const why = error.message.replace(`${NOT_SAVED} `, "");
    return withWarning(change, `Your own wording no longer passes the checks, so it is kept aside. ${why}`);
  }
}
