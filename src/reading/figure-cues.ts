import { costOf } from "../deal/quote/cost.ts";
import { quoteAt } from "../deal/quote/price.ts";
import { PRICE_LINE } from "../deal/quote/quote.ts";
import { SHARED_SIGNS } from "../language/words/quantities.ts";
import { sumIn } from "./figure-values.ts";
import type { Page } from "./page.ts";
import type { Figure } from "./words.ts";

/** The upper ends of the bands for a figure's size, and for its ratio to the going price. */
const SIZES = [1, 5, 13, 50, 200, 1000, 5000, 30_000, Infinity];
const RATIOS = [0.003, 0.02, 0.08, 0.25, 0.55, 0.85, 1.18, 1.8, 5, 30, Infinity];
/** How many earlier figures of a message a sum or a product is sought among. */
const MAX_LOOKED_BACK = 7;

export const FIGURE_CUES = [
  ...[
    "money",
    "percent",
    "bare",
    "implied",
    "in words",
    "scaled",
    "decimals",
    "like a year",
    "leading zero",
    "other currency",
  ],
  ...[
    "is my price",
    "is their price",
    "is list price",
    "between",
    "beyond mine",
    "beyond theirs",
    "is a line",
    "is my total",
  ],
  ...[
    "is my value",
    "is their value",
    "is the count",
    "said before",
    "is a sum",
    "is a product",
    "is largest",
    "is midpoint",
  ],
  ...SIZES.map((_, band) => `size ${band}`),
  ...RATIOS.map((_, band) => `ratio ${band}`),
] as const;

/** What arithmetic can say of each figure, by the index of its word. */
export function figureCues({ words, standpoint }: Page): Map<number, string[]> {
  const { basis, myPrice, theirPrice, mine, theirs, sizes, quotes, table, pays } = standpoint;
  const { listPrice } = table.context;
  const totals = quotes.flatMap((quote) =>
    quote.lines.length < 2
      ? []
      : [quote, quoteAt(quote, basis, theirs?.terms ?? {})].map((one) => costOf(one, basis).total),
  );
  const amounts = quotes.flatMap(({ lines }) =>
    lines.flatMap(({ id, amount, percent }) => (id === PRICE_LINE ? [] : [amount, percent])),
  );
  const [myValues, theirValues] = [mine, theirs].map((offer) =>
    Object.entries(offer?.terms ?? {}).flatMap(([name, value]) =>
      name === basis.term ? [] : [Number.parseFloat(String(value))],
    ),
  );
  const [low, high] = pays ? [myPrice, theirPrice ?? listPrice] : [theirPrice, myPrice ?? listPrice];
  const largest = words.reduce(
    (most, { figure }) => (figure?.kind === "money" ? Math.max(most, figure.value) : most),
    0,
  );
  const earlier: Figure[] = [];
  const cues = new Map<number, string[]>();
  for (const [index, { figure, text }] of words.entries()) {
    if (!figure) continue;
    const { kind, value, currency } = figure;
    if (kind === "implied") {
      cues.set(index, [kind]);
      continue;
    }
    const sum = kind === "percent" ? Number.NaN : sumIn(figure, sizes);
    const facts = {
      "in words": figure.isInWords,
      scaled: figure.isScaled,
      decimals: !Number.isInteger(value),
      "like a year": /^(?:19|20)\d\d$/.test(text) && kind === "bare",
      "leading zero": /^0\d/.test(text),
      "other currency":
        currency && basis.currency && currency !== basis.currency && !SHARED_SIGNS.get(currency)?.has(basis.currency),
      "is my price": sum === myPrice,
      "is their price": sum === theirPrice,
      "is list price": sum === listPrice,
      between: sum > (low ?? Infinity) && sum < (high ?? 0),
      "beyond mine": myPrice !== undefined && (pays ? sum < myPrice : sum > myPrice),
      "beyond theirs": theirPrice !== undefined && (pays ? sum > theirPrice : sum < theirPrice),
      "is midpoint": 2 * sum === (low ?? 0) + (high ?? Number.NaN),
      "is a line": amounts.includes(value),
      "is my total": totals.includes(value),
      "is my value": myValues?.includes(value),
      "is their value": theirValues?.includes(value),
      "is the count": kind === "bare" && (value === basis.units || value === basis.length?.count),
      "said before": earlier.some(
        (other) => other.value === value && (other.kind === "percent") === (kind === "percent"),
      ),
      "is a sum": kind !== "percent" && value >= 20 && isSumOf(value, earlier),
      "is a product": kind !== "percent" && value >= 20 && isProductOf(value, earlier),
      "is largest": kind === "money" && value === largest,
    };
    const ratio =
      sizes[0] && kind !== "percent" ? [`ratio ${RATIOS.findIndex((most) => sum / (sizes[0] ?? 1) < most)}`] : [];
    const flags = Object.entries(facts).flatMap(([cue, holds]) => (holds ? [cue] : []));
    cues.set(index, [kind, `size ${SIZES.findIndex((most) => value < most)}`, ...ratio, ...flags]);
    earlier.push(figure);
    if (earlier.length > MAX_LOOKED_BACK) earlier.shift();
  }
  return cues;
}

/** Whether the largest of the earlier sums, with some of the others added or taken off, makes this one. */
function isSumOf(value: number, earlier: readonly Figure[]): boolean {
  const cents = earlier
    .flatMap((figure) => (figure.kind === "percent" ? [] : [Math.round(100 * figure.value)]))
    .sort((a, b) => b - a);
  const target = Math.round(100 * value);
  return cents.slice(0, 2).some((first, skipped) => {
    const sums = cents
      .slice(skipped + 1)
      .reduce((sofar, part) => sofar.flatMap((sum) => [sum, sum + part, sum - part]), [first]);
    return first !== target && sums.includes(target);
  });
}

function isProductOf(value: number, earlier: readonly Figure[]): boolean {
  const factorsOf = ({ kind, value }: Figure): number[] =>
    kind === "percent" ? [value / 100, 1 + value / 100, 1 - value / 100] : [value];
  return earlier.some((a) =>
    earlier.some(
      (b) =>
        a !== b &&
        a.kind !== "percent" &&
        a.value !== 1 &&
        b.value !== 1 &&
        factorsOf(b).some((factor) => Math.abs(a.value * factor - value) < 0.51),
    ),
  );
}
