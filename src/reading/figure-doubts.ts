import { formatValue, isOptionIssue, issuesOf } from "../deal/context.ts";
import { costOf } from "../deal/quote/cost.ts";
import { priceUnder } from "../deal/quote/price.ts";
import { spreadPrice } from "../deal/quote/total.ts";
import { own, type Terms } from "../deal/terms.ts";
import { SHARED_SIGNS } from "../language/words/quantities.ts";
import type { Doubt, LikelyAnswer, TermSpan } from "../record/reading.ts";
import { isLineRole, type Mark } from "./labels.ts";
import { type Page, quotedWords, spanOf } from "./page.ts";
import type { QuotedOption } from "./quotes.ts";
import { distanceOf } from "./standpoint.ts";

// Checks on a message's figures. They are the same whoever labelled it.

type Check = (page: Page, marks: readonly Mark[], options: readonly QuotedOption[]) => Doubt | undefined;

/** A price this many times off every price that has been named is asked about. Anything else may be further off. */
const MAX_DISTANCE = { price: 3, other: 15 };

function doubtOn(page: Page, mark: Mark, kind: Doubt["kind"], why: string, prices: readonly Mark[] = []): Doubt {
  const { table, basis } = page.standpoint;
  const { term } = basis;
  const answers = prices.flatMap(({ from }): LikelyAnswer[] => {
    const value = page.words[from]?.figure?.value;
    if (value === undefined || term === undefined) return [];
    return [{ label: formatValue(table.context, term, value), correction: { offer: { [term]: value } } }];
  });
  return { kind, why, term, ...spanOf(page, mark), ...(answers.length > 0 && { answers }) };
}

function namesPrice(marks: readonly Mark[]): boolean {
  return marks.some(({ role }) => role === "price" || role === "allin");
}

const otherCurrency: Check = (page, marks) => {
  const { currency } = page.standpoint.basis;
  const mark = marks.find(({ role, from }) => {
    const sign = page.words[from]?.figure?.currency;
    // A price that is given in both currencies needs no question.
    if (role === "foreign") return sign !== currency && !namesPrice(marks);
    const isOwn = !sign || !currency || sign === currency || SHARED_SIGNS.get(sign)?.has(currency);
    return !isOwn && (isLineRole(role) || role === "total" || (!namesPrice(marks) && role !== "rival"));
  });
  return (
    mark &&
    doubtOn(
      page,
      mark,
      "currency",
      `${quotedWords(page, mark)} is not in ${currency ?? "the same currency"}, and nothing is converted.`,
    )
  );
};

const rangeForPrice: Check = (page, marks) => {
  const ends = marks.filter(({ role }) => role === "range");
  if (!ends[0] || namesPrice(marks) || page.standpoint.isSealed) return undefined;
  const range = ends.map((end) => quotedWords(page, end)).join(" to ");
  return doubtOn(page, ends[0], "range", `They gave a range, ${range}, and no figure.`, ends);
};

const payWithNoSalary: Check = (page, _, options) => {
  const { isJob, term } = page.standpoint.basis;
  const mark = isJob ? options.flatMap(({ marks }) => marks).find(({ role }) => role === "allin") : undefined;
  return (
    mark &&
    doubtOn(
      page,
      mark,
      "amount",
      `${quotedWords(page, mark)} is all of the pay. They did not say how much of it is ${term}.`,
    )
  );
};

const twoPrices: Check = (page, _, options) => {
  const clash = options.find((option) => option.clash)?.clash;
  const both = clash?.map((mark) => quotedWords(page, mark)).join(" and ");
  return (
    clash &&
    doubtOn(
      page,
      clash[1],
      "amount",
      `They gave more than one figure for ${page.standpoint.basis.term}: ${both}.`,
      clash,
    )
  );
};

const stepFromNothing: Check = (page, marks, options) => {
  const mark = marks.find(({ role }) => role === "cut" || role === "more");
  if (!mark || options.every(({ quote }) => priceUnder(quote, page.standpoint.basis) !== undefined)) return undefined;
  return doubtOn(page, mark, "amount", `They move by ${quotedWords(page, mark)}, but from no known price.`);
};

/** Discounts and credits that pass all the charges would have the wrong side paying. */
const lessThanNothing: Check = (page, marks, options) => {
  const mark = marks.find(({ role }) => role === "cut" || role === "off" || role === "trade");
  const { basis } = page.standpoint;
  const isNegative = options.some(
    ({ quote }) => Math.min(costOf(quote, basis).total ?? 0, priceUnder(quote, basis) ?? 0) < 0,
  );
  return mark && isNegative
    ? doubtOn(page, mark, "amount", `With ${quotedWords(page, mark)} taken off, it comes to less than nothing.`)
    : undefined;
};

const CHECKS = [otherCurrency, rangeForPrice, payWithNoSalary, twoPrices, stepFromNothing, lessThanNothing];

export function figureDoubts(page: Page, marks: readonly Mark[], options: readonly QuotedOption[]): Doubt[] {
  return CHECKS.flatMap((check) => check(page, marks, options) ?? []);
}

/** A value that is far from all that was said before is more likely a slip, theirs or the reader's, than an offer. */
export function farDoubts(page: Page, spans: readonly TermSpan[], options: readonly QuotedOption[]): Doubt[] {
  const { mine, theirs, typical, table, basis, isSealed } = page.standpoint;
  return spans.flatMap(({ term, value, start, end }): Doubt[] => {
    const issue = own(issuesOf(table.context), term);
    if (isSealed || typeof value !== "number" || value === 0 || !issue || isOptionIssue(issue)) return [];
    const sizesIn = (...all: (Terms | undefined)[]): number[] =>
      all.map((terms) => Number(own(terms, term))).filter((size) => size > 0);
    const isPrice = term === basis.term;
    const named = sizesIn(mine?.terms, theirs?.terms, isPrice ? { [term]: table.context.listPrice ?? 0 } : undefined);
    // What is expected comes from the user's target, so only its power of ten may decide what the other side hears.
    const sizes = named.length > 0 ? named : sizesIn(typical).map((size) => 10 ** Math.round(Math.log10(size)));
    const most = MAX_DISTANCE[isPrice && named.length > 0 ? "price" : "other"];
    const values = isPrice ? [value, ...wholePrices(page, options)] : [value];
    if (values.some((one) => distanceOf(one, sizes) <= most)) return [];
    const shown = formatValue(table.context, term, value);
    const answers = [{ label: `${shown} is right`, correction: {} }];
    return [{ kind: "amount", why: `${shown} is far from all that was said before.`, term, start, end, answers }];
  });
}

/** The first of several parts is called the price, so it may be their sum that looks familiar. */
export function wholePrices({ standpoint: { basis } }: Page, options: readonly QuotedOption[]): number[] {
  return options
    .flatMap(({ quote }) => (quote.lines.length > 1 ? (spreadPrice(quote, basis) ?? []) : []))
    .filter((price) => price > 0);
}
