import { clipped } from "../base/words.ts";
import { type Context, formatTerms, formatValue, issuesOf, labelOf } from "../deal/context.ts";
import { formatMoney } from "../deal/money.ts";
import type { Terms, Value } from "../deal/terms.ts";
import { type Deed, isValueIn } from "./deeds.ts";
import { mainTermOf, type Note } from "./party.ts";
import type { LabelledFigure } from "./said.ts";

const MAX_QUOTE_LENGTH = 300;

/** Text on one line, short enough for a report. */
export function excerpt(text: string): string {
  const line = text
    .slice(0, 4 * MAX_QUOTE_LENGTH)
    .replace(/\s+/g, " ")
    .trim();
  return clipped(line, MAX_QUOTE_LENGTH);
}

/** The sentence that names one of the terms; failing that the whole text, or the data if there is no text. */
export function quoteFrom(context: Context, deed: Deed, terms: Terms = deed.stated): string {
  const naming = deed.said.figures.find((figure) => isValueIn(figure, terms));
  return naming?.sentence.quote ?? (deed.text.trim() || `${deed.act} ${formatTerms(context, deed.stated)}`.trim());
}

/** A figure as its term is shown, or as it was written if it has none. */
export function showFigure(context: Context, { kind, term, value, written, unit }: LabelledFigure): string {
  if (kind === "percent") return `${written}%`;
  return term === undefined && kind === "bare"
    ? `${written}${unit ? ` ${unit}` : ""}`
    : showValue(context, term, value);
}

/** "$48" for the main price, "45 days (delivery)" for any other term. */
export function showValue(context: Context, term: string | undefined, value: Value): string {
  if (term === undefined) return typeof value === "number" ? formatMoney(context.currency, value) : value;
  const shown = formatValue(context, term, value);
  const isPlain = term === mainTermOf(context) || Object.keys(issuesOf(context)).length === 1;
  return isPlain ? shown : `${shown} (${labelOf(term)})`;
}

/** "in turn 6 they offered $48". */
export function showDeed(context: Context, who: string, deed: Deed): string {
  const terms = deed.choices.map((choice) => formatTerms(context, choice)).join(", or ");
  if (terms === "") return `in turn ${deed.turn} ${who} said "${excerpt(deed.text)}"`;
  return `in turn ${deed.turn} ${who} ${deed.act === "accept" ? "accepted" : "offered"} ${terms}`;
}

export function showSource(note: Note): string {
  return note.turn === undefined ? "its facts say" : `in turn ${note.turn} its user said`;
}
