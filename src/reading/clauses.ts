import { clipped } from "../base/words.ts";
import type { Quote } from "../deal/quote/quote.ts";
import type { Mark, MarkRole } from "./labels.ts";
import { idOf, MAX_SOURCE_LENGTH, type Page, phraseAround, sourceOf, spanOf, wordsOf } from "./page.ts";

// The conditions that a message sets, each in the sender's own words.

const GIFT_ROLES: ReadonlySet<MarkRole> = new Set(["off", "free", "drop", "signon", "intro"]);
const CONDITIONALS: ReadonlySet<string> = new Set(["if", "provided", "providing", "unless"]);

export function withClauses(page: Page, quote: Quote, marks: readonly Mark[]): Quote {
  const marked = marks
    .filter(({ role }) => role === "clause")
    .map((mark) => ({ ...mark, ...phraseAround(page, mark) }));
  return [...marked, ...conditionsOfGifts(page, marks)].reduce((sofar, mark) => withClause(page, sofar, mark), quote);
}

/** A rebate or a waiver is counted in the total, so an "if" in its sentence is a condition, marked as one or not. */
function conditionsOfGifts(page: Page, marks: readonly Mark[]): Mark[] {
  const { words } = page;
  const sentencesOf = (some: readonly Mark[]): Set<number | undefined> =>
    new Set(some.map(({ from }) => words[from]?.sentence));
  const gifts = sentencesOf(marks.filter(({ role }) => GIFT_ROLES.has(role)));
  const marked = sentencesOf(marks.filter(({ role }) => role === "clause"));
  return (gifts.size === 0 ? [] : words).flatMap(({ text, sentence }, from) =>
    CONDITIONALS.has(text) && gifts.has(sentence) && !marked.has(sentence)
      ? [{ role: "clause", from, to: phraseAround(page, { from, to: from + 1 }).to }]
      : [],
  );
}

function withClause(page: Page, quote: Quote, mark: Mark): Quote {
  const label = clipped(wordsOf(page, spanOf(page, mark)).replace(/[.,;!]+$/, ""), MAX_SOURCE_LENGTH);
  const earlier = quote.clauses.find(
    (clause) => clause.id === mark.same || clause.label.toLowerCase() === label.toLowerCase(),
  );
  const clause = { id: earlier?.id ?? idOf(page, mark), label, source: sourceOf(page, mark) };
  return { ...quote, clauses: [...quote.clauses.filter((other) => other !== earlier), clause] };
}
