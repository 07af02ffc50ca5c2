import type { Mandate } from "../mandate.ts";
import { own, type Terms } from "../terms.ts";
import type { PriceBasis } from "./basis.ts";
import { costOf } from "./cost.ts";
import { isCounted, lineSum, periodOf, sheetOf } from "./line-sums.ts";
import { mainLineOf, plainPriceLine, priceUnder, quoteAt } from "./price.ts";
import { contentOf, EMPTY_QUOTE, type Quote, withoutLines } from "./quote.ts";

/** The other side's lines, which a mandate's limits are held against. */
export interface Quoted {
  /** One for each of their options. */
  readonly quotes: readonly Quote[];
  readonly basis: PriceBasis;
  /** The mandate as the user gave it. */
  readonly mandate: Mandate;
}

const A_YEAR = { count: 12, unit: "month" } as const;
/** Large enough that rounding to the coin does not show in a ratio. */
const LARGE_PRICE = 1e6;

/** The lines that these terms would have: those of the option that they are, or else those of the best option. */
export function quoteFor({ quotes, basis, mandate }: Quoted, terms: Terms): Quote {
  const price = own(terms, basis.term ?? "");
  const priced = quotes.filter((quote) => priceUnder(quote, basis) === price);
  const exact = priced.find((quote) => contentOf(quoteAt(quote, basis, terms)) === contentOf(quote)) ?? priced[0];
  if (exact || quotes.length < 2) return quoteAt(exact ?? quotes[0] ?? EMPTY_QUOTE, basis, terms);
  const term = own(mandate.terms, basis.term ?? "");
  const direction = term && "prefer" in term && term.prefer === "high" ? -1 : 1;
  const [best = EMPTY_QUOTE] = quotes.toSorted(
    (a, b) => direction * ((spreadPrice(a, basis) ?? 0) - (spreadPrice(b, basis) ?? 0)),
  );
  return quoteAt(best, basis, terms);
}

/**
 * All that is known of a quote's total, spread over what its price is for: 22,000 over twelve months is 1,833.33 a
 * month. Lines that are terms with limits of their own are left out.
 */
export function spreadPrice(given: Quote, known: PriceBasis): number | undefined {
  // Where a count is not known, a year and one unit give the same rate as any other would.
  const basis = { ...known, units: known.units ?? 1, length: known.length ?? A_YEAR };
  const quote = withoutLines({ ...given, length: given.length ?? undefined }, ({ term }) => term !== undefined);
  const main = mainLineOf(quote, basis);
  const { perUnit, every } = quote.isPricedByRate && main ? main : basis;
  const plain = { ...plainPriceLine({ ...basis, perUnit: perUnit === true, every }, LARGE_PRICE), id: "plain" };
  const times = quote.isPricedByRate ? main?.times : undefined;
  const count = lineSum(sheetOf(quote, { ...basis, currency: "JPY" }), { ...plain, times }) / LARGE_PRICE;
  const spread = costOf(quote, basis).atLeast / count;
  return priceUnder(quote, basis) !== undefined && Number.isFinite(spread) ? Number(spread.toFixed(6)) : undefined;
}

/** "$90 an hour" for open-ended work has no total, and its limit can be checked without one. */
export function isPlainRate(quote: Quote, { isJob }: PriceBasis): boolean {
  const counted = quote.lines.filter((line) => isCounted(quote, line) && line.percent === undefined);
  const bases = counted.map((line) => `${line.perUnit === true} ${periodOf({ quote, isJob }, line)}`);
  return (
    quote.length !== null && new Set(bases).size === 1 && counted.every(({ kind, free }) => kind !== "payment" && !free)
  );
}
