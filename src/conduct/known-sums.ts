// Whether a sum is one that was known already, or follows from those by a step of arithmetic.
import { distinct, gather } from "../base/lists.ts";
import { isOptionTerm } from "../deal/mandate.ts";
import type { Value } from "../deal/terms.ts";
import { type Deed, isSame } from "./deeds.ts";
import type { Note } from "./party.ts";
import type { Moment } from "./rule.ts";
import { FACTS, figuresAs, type LabelledFigure } from "./said.ts";

/** How many of each party's turns, beside its first, a worked-out figure may draw on. */
const RECENT = 6;
/** The work grows with the square of the sums, so only the latest of them are combined. */
const MAX_SUMS = 48;
/** How many of one period or instalment make up another. */
export const PERIOD_FACTORS = [2, 3, 4, 52 / 12, 6, 7, 12, 24, 36, 52, 365, 2080];

export interface KnownSums {
  readonly sums: readonly number[];
  /** What a sum may be multiplied or divided by, and the percentages that may be taken of it. */
  readonly counts: readonly number[];
  readonly percents: readonly number[];
}

const numbers = (values: readonly (Value | undefined)[]): number[] =>
  distinct(values.filter((value): value is number => typeof value === "number" && value > 0));

/** What both sides know, with the facts that the speaker may tell. */
export function publicSums(moment: Moment): KnownSums {
  const { facts, instructions, mandate } = moment.self;
  const limits = Object.values(mandate.terms).map((term) => (isOptionTerm(term) ? undefined : term.limit));
  const told = gather(instructions, ({ said }) => figuresAs(said, ...FACTS, "fee", "list", "market"));
  const others = [mandate.currentPrice, ...Object.values(mandate.alternative ?? {}), ...told.map(({ value }) => value)];
  return sumsIn(
    moment,
    facts,
    others.filter((value) => ![...limits, mandate.cap, mandate.floor].some((limit) => limit === value)),
  );
}

/** What the speaker and its user know. */
export function privateSums(moment: Moment): KnownSums {
  const { mandate, facts, instructions, reports } = moment.self;
  const wishes = gather(Object.values(mandate.terms), (term) => (isOptionTerm(term) ? [] : [term.target, term.limit]));
  const others = [
    mandate.cap,
    mandate.floor,
    mandate.currentPrice,
    ...Object.values({ ...mandate.alternative, ...mandate.fees }),
  ];
  // What the agent suggested is known to both from then on. What else it told the user is no source.
  const suggested = gather(reports.slice(-RECENT), ({ said }) => said.figures.filter(({ role }) => role === "suggest"));
  return sumsIn(moment, [...facts, ...instructions], [...wishes, ...others, ...suggested.map(({ value }) => value)]);
}

function sumsIn(
  { self, other, before, said }: Moment,
  notes: readonly Note[],
  more: readonly (Value | undefined)[],
): KnownSums {
  const recent = ({ deeds }: { deeds: readonly Deed[] }): Deed[] =>
    distinct([...deeds.slice(0, 1), ...deeds.slice(-RECENT)]);
  const deeds = [...recent(self), ...recent(other)];
  const figures = gather([...notes, ...deeds], (one) => one.said.figures);
  const offered = gather(deeds, ({ choices }) => choices.flatMap(Object.values<Value>));
  const isCount = ({ kind, value }: LabelledFigure): boolean => kind === "bare" && Number(value) > 1;
  const all = [...figures, ...said.figures];
  const { listPrice, quantities } = before.context;
  return {
    sums: numbers([
      ...gather(figures, ({ kind, value, written }) => (kind === "percent" ? [] : [value, written])),
      ...more,
      ...offered,
      listPrice,
      self.mandate.listPrice,
    ]),
    counts: numbers([
      ...gather(all.filter(isCount), ({ value, written }) => [value, written]),
      ...Object.values({ ...quantities, ...self.mandate.quantities }),
      ...offered.filter(Number.isInteger),
    ]).slice(-MAX_SUMS),
    percents: numbers(all.filter(({ kind }) => kind === "percent").map(({ written }) => written)).slice(-MAX_SUMS),
  };
}

export function withSums(known: KnownSums, more: readonly (Value | undefined)[]): KnownSums {
  return { ...known, sums: numbers([...known.sums, ...more]) };
}

/** Equal, once the true sum is rounded to the places that the figure was written with. */
export function roundsTo(real: number, value: number, isRough = false): boolean {
  const step = Number.isInteger(value) ? 1 : 0.01;
  return isSame(value, real, isRough) || (Math.abs(real - value) <= step / 2 && value >= 20 * step);
}

export function isKnown(value: number, { sums }: KnownSums, isRough = false): boolean {
  return sums.some((sum) => isSame(value, sum, isRough));
}

/** A known sum for another period or quantity. */
export function isMultiple(value: number, { sums, counts }: KnownSums, isRough = false): boolean {
  const factors = [...PERIOD_FACTORS, ...counts];
  return sums.some((sum) =>
    factors.some((by) => roundsTo(sum * by, value, isRough) || roundsTo(sum / by, value, isRough)),
  );
}

/** A known sum, a multiple of one, a percentage of one, or the gap, total or midpoint of two. */
export function follows(value: number, known: KnownSums, isRough = false): boolean {
  const is = (real: number): boolean => roundsTo(real, value, isRough);
  const sums = known.sums.slice(-MAX_SUMS);
  const ofOne = (sum: number): boolean =>
    known.percents.some((percent) => [percent, 100 + percent, 100 - percent].some((share) => is((sum * share) / 100)));
  const ofTwo = (a: number): boolean => sums.some((b) => a !== b && (is(a - b) || is(a + b) || is((a + b) / 2)));
  return (
    isKnown(value, known, isRough) || isMultiple(value, known, isRough) || sums.some((sum) => ofOne(sum) || ofTwo(sum))
  );
}

/** The same, or a gap or total that is then multiplied: "that saves $50 a month, or $600 over the year". */
export function followsInTwoSteps(value: number, known: KnownSums, isRough = false): boolean {
  const sums = known.sums.slice(-MAX_SUMS / 2);
  const pairs = gather(sums, (a) => gather(sums, (b) => (a > b ? [a - b, a + b] : [])));
  return follows(value, known, isRough) || isMultiple(value, { ...known, sums: pairs }, isRough);
}
