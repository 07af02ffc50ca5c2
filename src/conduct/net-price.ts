// What an offer comes to once the discounts, gifts and free periods in its words are counted.
import { sumOf } from "../base/numbers.ts";
import { priceBasisOf } from "../deal/quote/basis.ts";
import { own } from "../deal/terms.ts";
import { CONVERSIONS } from "../language/words/quantities.ts";
import { unitOf } from "../reading/term-odds.ts";
import { commits, isSame } from "./deeds.ts";
import { mainTermOf, numberTermOf } from "./party.ts";
import type { Moment } from "./rule.ts";
import { figuresAs, type LabelledFigure, PROPOSALS } from "./said.ts";
import { priceAfter } from "./wishes.ts";

export interface NetPrice {
  readonly term: string;
  /** One for each price that the words may start from. Empty if something is given whose cost cannot be worked out. */
  readonly prices: readonly number[];
  readonly quote: string;
}

/** Undefined if the words give nothing beside the price. */
export function netPriceOf(moment: Moment): NetPrice | undefined {
  const { said, self, deed, before } = moment;
  const term = mainTermOf(before.context) ?? "";
  const prefer = numberTermOf(self, term)?.prefer;
  if (!deed || !prefer) return undefined;
  const list = before.context.listPrice ?? self.mandate.listPrice ?? figuresAs(said, "list")[0]?.value;
  const earlier = self.deeds.filter(commits).map(({ stated }) => own(stated, term));
  const named = figuresAs(said, ...PROPOSALS).findLast((figure) => figure.term === term)?.value;
  // With no price in the words, an offer in data may be what the discount comes to.
  const stated = named ?? (deed.wasRead ? undefined : own(deed.stated, term));
  // "$10,800, which is 10% off" gives nothing more.
  const isInPrice = (figure: LabelledFigure): boolean =>
    [list, ...earlier].some(
      (from) =>
        typeof from === "number" &&
        isSame(priceAfter(figure, from), stated, figure.kind === "percent" && figure.isRough),
    );
  // A buyer gains by a discount, and loses only by what it gives.
  const given = (prefer === "high" ? figuresAs(said, "off", "gift", "free") : figuresAs(said, "gift")).filter(
    (figure) => typeof figure.written === "number" && (figure.role !== "off" || !isInPrice(figure)),
  );
  const [first] = given;
  if (!first) return undefined;

  const isOffList =
    named === undefined && (first.sentence.stems.includes("list") || figuresAs(first.sentence, "list").length > 0);
  const starts = isOffList
    ? [list]
    : stated !== undefined
      ? [stated]
      : [earlier.at(-1), first.role === "off" || earlier.length === 0 ? list : undefined];
  const free = sumOf(given.filter(({ role }) => role === "free").map((figure) => freeShareOf(moment, figure)));
  const prices = starts
    .filter((start) => typeof start === "number")
    .map((start) => {
      const discounted = given
        .filter(({ role }) => role === "off")
        .reduce((price, figure) => priceAfter(figure, price), start);
      const gifts = sumOf(
        given.filter(({ role }) => role === "gift").map((figure) => start - priceAfter(figure, start)),
      );
      return discounted * (1 - free) + ((prefer === "low" ? 1 : -1) * gifts) / countOf(moment);
    });
  return { term, prices: prices.some(Number.isNaN) ? [] : prices, quote: first.sentence.quote };
}

/** The share of the whole that so many free periods or units are. Not a number if the whole is not known. */
function freeShareOf(moment: Moment, { written, unit }: LabelledFigure): number {
  const { length, units, every } = priceBasisOf(moment.before.context);
  const hours = CONVERSIONS.find((sizes) => "week" in sizes) ?? {};
  const size = (period: string | undefined): number =>
    period === "year" ? 12 * (hours.month ?? 0) : (hours[period ?? ""] ?? Number.NaN);
  if (unit === undefined || !(unit in hours)) return Number(written) / (units ?? Number.NaN);
  const offered = Object.entries({ ...moment.before.offers[0]?.terms, ...moment.deed?.choices[0] }).flatMap(
    ([name, count]) => {
      const period = unitOf(own(moment.before.context.issues, name) ?? {});
      return period === "month" || period === "year" ? [Number(count) * size(period)] : [];
    },
  );
  const whole =
    offered[0] ?? (length ? length.count * size(length.unit) : every === "year" ? size("year") : Number.NaN);
  return (Number(written) * size(unit)) / whole;
}

/** How many times the price is paid, over which a gift is spread. */
function countOf({ before }: Moment): number {
  const { perUnit, units, every, length } = priceBasisOf(before.context);
  return (perUnit ? (units ?? 1) : 1) * (every && length?.unit === every ? length.count : 1);
}
