import { formatMoney } from "../deal/money.ts";
import { priceBasisOf } from "../deal/quote/basis.ts";
import { costOf } from "../deal/quote/cost.ts";
import { describeGap } from "../deal/quote/questions.ts";
import type { Terms } from "../deal/terms.ts";
import { gapDoubts } from "../reading/gap-doubts.ts";
import { findLatest } from "../record/chain.ts";
import { mandateOf, type Negotiation, openQuestions } from "../record/negotiation.ts";
import type { LikelyAnswer } from "../record/reading.ts";
import { latestOfferTo } from "../record/table.ts";
import { isPrivate } from "../record/turn.ts";
import { isPositionUnread } from "./unconfirmed.ts";
import { quoteAtTerms, theirQuotes } from "./worksheet.ts";

/** Something that is unsure, with the likely answers. Each answer is a correction, ready to be made. */
export interface Question {
  readonly question: string;
  readonly answers: readonly LikelyAnswer[];
}

/** All that is unsure: about their latest message, and about the total, whichever message left that open. */
export function questionsOf(state: Negotiation): Question[] {
  const { table, opened, turns } = state;
  if (table.end) return [];
  const latest = findLatest(turns, (turn) => turn.speaker !== opened.role && !isPrivate(turn));
  const answersTo = (question: string): readonly LikelyAnswer[] =>
    latest?.reading?.doubts.find(({ why }) => why === question)?.answers ?? [];
  const asked = openQuestions(state).map((question) => ({ question, answers: answersTo(question) }));
  // While the message itself is in doubt, so is its price, and one question covers both.
  const gaps = gapDoubts(theirQuotes(state), priceBasisOf(table.context)).filter(
    ({ line }) => asked.length === 0 || line !== "price",
  );
  return [...asked, ...gaps.map(({ why, answers = [] }) => ({ question: why, answers }))];
}

/** Why the limits cannot be checked on these terms, if they cannot. Nothing is accepted or approved meanwhile. */
export function whyUnchecked(state: Negotiation, terms: Terms): string | undefined {
  if (theirQuotes(state).length === 0) return undefined;
  const { cap, floor } = mandateOf(state);
  const basis = priceBasisOf(state.table.context);
  const quote = quoteAtTerms(state, terms);
  const doubts = gapDoubts([quote], basis).map(({ why }) => why);
  const [gap] = (cap ?? floor) === undefined ? [] : costOf(quote, basis).gaps;
  return doubts.length > 0 ? doubts.join(" ") : gap && describeGap(gap, basis);
}

/** Whether a message that could not be read stands between their last offer and now. */
export function isTheirTotalInDoubt(state: Negotiation): boolean {
  return !state.table.end && !state.table.handshake && isPositionUnread(state);
}

/** What their latest message added beside the price. These are no doubts: each is counted or shown. */
export function noticesOf(state: Negotiation): string[] {
  const { table, opened } = state;
  const terms = latestOfferTo(table, opened.role)?.terms;
  if (!terms || table.end) return [];
  const basis = priceBasisOf(table.context);
  const quote = quoteAtTerms(state, terms);
  const isNew = ({ source }: { source?: { turn: number } }): boolean => source?.turn === table.turnCount - 1;
  const { lines, total } = costOf(quote, basis);
  const isFinanced =
    lines.some((line) => isNew(line) && (line.kind === "payment" || line.kind === "interest")) && !basis.every;
  const unpriced = lines.filter(
    (line) =>
      isNew(line) && line.isCounted && line.sum === null && line.amount === undefined && line.percent === undefined,
  );
  return [
    ...(isFinanced && total !== null
      ? [`This is financed: the payments come to ${formatMoney(basis.currency, total)} in all.`]
      : []),
    ...unpriced.map(({ label }) => `"${label}" comes on top, and has no amount yet.`),
    ...quote.clauses.filter(isNew).map(({ label }) => `They added a condition: "${label}".`),
  ];
}
