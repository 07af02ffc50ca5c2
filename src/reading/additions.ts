import { costOf } from "../deal/quote/cost.ts";
import { priceUnder, quoteAt } from "../deal/quote/price.ts";
import { isAdjustment, type LineKind, type Quote, ROUNDING } from "../deal/quote/quote.ts";
import type { Extra } from "../record/reading.ts";
import type { Page } from "./page.ts";
import type { QuotedOption } from "./quotes.ts";

/** A line or a clause that a message brings in or changes, beside the price and the terms. */
export interface Addition extends Extra {
  /** It is to the other side's cost, so a yes that comes with it is no yes. */
  readonly isWorse: boolean;
}

const ONLY_SHOWN: ReadonlySet<LineKind> = new Set(["optional", "deposit", "lump-sum"]);

export function additionsIn(page: Page, options: readonly QuotedOption[]): Addition[] {
  const all = options.flatMap((option) => [...addedLines(page, option), ...addedClauses(page, option)]);
  return [...new Map(all.map((addition) => [addition.start, addition])).values()];
}

function addedLines({ standpoint: { table, pays, basis } }: Page, { quote, before }: QuotedOption): Addition[] {
  const fresh = quote.lines.filter(
    (line) =>
      line.source?.turn === table.turnCount &&
      line.term === undefined &&
      line.kind !== "price" &&
      !isAdjustment(line) &&
      line.label !== ROUNDING,
  );
  if (fresh.length === 0) return [];
  const sumsOf = (some: Quote): Map<string, number | null> =>
    new Map(costOf(some, basis).lines.map(({ id, sum }) => [id, sum]));
  // At the earlier price, so that a tax which only followed the price is no change.
  const earlierPrice = priceUnder(before, basis);
  const [sumsBefore, sums] = [
    sumsOf(before),
    sumsOf(quoteAt(quote, basis, earlierPrice === undefined ? {} : { [basis.term ?? ""]: earlierPrice })),
  ];
  return fresh.flatMap(({ id, kind, label, amount, every, perUnit, source: { start = 0, end = 0 } = {} }) => {
    const [was, is] = [sumsBefore.get(id), sums.get(id)];
    if (was !== undefined && was === is) return [];
    const rise = (is ?? Number.NaN) - (was ?? 0);
    const costsMore = Number.isNaN(rise) ? pays !== true : rise * (pays ? -1 : 1) > 0;
    const per = every ?? (perUnit ? (basis.unit ?? "unit") : undefined);
    const price = { ...(amount !== undefined && { amount }), ...(per && { per }) };
    return [
      {
        label: label.toLowerCase(),
        ...price,
        start,
        end,
        isWorse: kind === "unplaced" || (costsMore && was !== null && !ONLY_SHOWN.has(kind)),
      },
    ];
  });
}

function addedClauses({ standpoint: { table } }: Page, { quote, before }: QuotedOption): Addition[] {
  return quote.clauses.flatMap(({ id, label, source }) => {
    const earlier = before.clauses.find((clause) => clause.id === id);
    if (source?.turn !== table.turnCount || earlier?.label === label) return [];
    return [{ label, start: source.start, end: source.end, isWorse: earlier === undefined }];
  });
}
