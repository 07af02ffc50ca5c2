// A figure's sign, unit and size, and the names beside it, say which term it is a value of.
import { withoutDrift } from "../base/numbers.ts";
import { type Context, type Issue, isOptionIssue, issuesOf } from "../deal/context.ts";
import { isOptionTerm, type Mandate } from "../deal/mandate.ts";
import { holdsMoney } from "../deal/quote/basis.ts";
import { own, type Role, type Terms, type Value } from "../deal/terms.ts";
import { CONVERSIONS } from "../language/words/quantities.ts";
import type { ValueRole } from "../reading/statements/labels.ts";
import { unitOf } from "../reading/term-odds.ts";
import type { SaidValue, Statements } from "../record/statements.ts";
import type { Table } from "../record/table.ts";
import { mainTermOf } from "./party.ts";

/** What a speaker's figures are measured against. */
export interface Sizes {
  readonly context: Context;
  readonly speaker: Role;
  /** A recent value of each term. */
  readonly typical: Terms;
}

/** A bare number is a term's value only if it is within this factor of the values that the term has had. */
const PLAUSIBLE_FACTOR = 3;
/** A term's name beside a figure outweighs this much difference in the logarithm of its size. */
const NAMED_ADVANTAGE = 1.5;
/** Terms that fit a figure within this much of the best fit may as well be meant. */
const CLOSE_FIT = 0.8;
/** No count of days or months is larger. */
const MAX_COUNT = 366;
/** These are amounts of a term, and so can be far smaller than any value of it. */
const PARTS: readonly ValueRole[] = ["room", "limit-off", "moved-us", "moved-them", "worked", "off", "gift", "fee"];

/** From the turn's own offer, or else the table, or else the mandate, or else the list price. */
export function sizesFor({ context, offers }: Table, mandate: Mandate, offered?: Terms): Sizes {
  const typical: Record<string, Value> = {};
  const price = mainTermOf(context);
  const list = context.listPrice ?? mandate.listPrice;
  if (price !== undefined && list !== undefined) typical[price] = list;
  for (const [name, term] of Object.entries(mandate.terms)) {
    const value = isOptionTerm(term) ? undefined : (term.target ?? term.limit);
    if (value) typical[name] = value;
  }
  return {
    context,
    speaker: mandate.role,
    typical: Object.assign(typical, offers[1]?.terms, offers[0]?.terms, offered),
  };
}

/** Before any price is known, the message's own first sum gives the scale: "70k at least, so ask for 80". */
export function withFirstSum(sizes: Sizes, { sentences }: Statements): Sizes {
  const price = mainTermOf(sizes.context);
  if (price === undefined || own(sizes.typical, price) !== undefined) return sizes;
  const isSum = ({ kind, role, unit }: SaidValue): boolean =>
    role !== "other" && !PARTS.includes(role as ValueRole) && (kind === "money" || (kind === "bare" && !unit));
  const sum = sentences.flatMap(({ values }) => values).find(isSum);
  return sum ? { ...sizes, typical: { ...sizes.typical, [price]: sum.value } } : sizes;
}

/** The figure's value under each term that it may be of, likeliest first. */
export function termsOfValue(said: SaidValue, role: ValueRole, { context, speaker, typical }: Sizes): Terms {
  const { value, names = [] } = said;
  if (typeof value === "string") return Object.fromEntries(names.map((term) => [term, value]));
  if (context.items) return shareOf(said, value, context, speaker);
  const isPart = PARTS.includes(role);
  const fits = Object.entries(issuesOf(context)).flatMap(([term, issue]) => {
    const usual = own(typical, term);
    const size = typeof usual === "number" && usual > 0 ? usual : undefined;
    const amount = amountUnder(issue, said, value, { size, isPart, isNamed: names.includes(term), role });
    if (amount === undefined) return [];
    const isMain = term === mainTermOf(context);
    const gap = size === undefined || isPart || amount <= 0 ? (isMain ? 0.2 : 1.2) : Math.abs(Math.log(amount / size));
    const rank = names.indexOf(term);
    return [
      {
        term,
        amount,
        distance: gap + (amount === value * 1000 ? NAMED_ADVANTAGE : 0) - (rank < 0 ? 0 : NAMED_ADVANTAGE / (rank + 1)),
      },
    ];
  });
  const best = Math.min(...fits.map(({ distance }) => distance));
  const close = fits.filter(({ distance }) => distance <= best + CLOSE_FIT).sort((a, b) => a.distance - b.distance);
  return Object.fromEntries(close.map(({ term, amount }) => [term, amount]));
}

interface Fit {
  readonly size: number | undefined;
  readonly isPart: boolean;
  readonly isNamed: boolean;
  readonly role: ValueRole;
}

function amountUnder(issue: Issue, said: SaidValue, value: number, fit: Fit): number | undefined {
  const { kind, unit, alternative } = said;
  const { size, isPart, isNamed, role } = fit;
  if (isOptionIssue(issue)) return undefined;
  const isPlausible = (amount: number): boolean =>
    size !== undefined && amount >= size / PLAUSIBLE_FACTOR && amount <= size * PLAUSIBLE_FACTOR;
  if (holdsMoney(issue)) {
    if (kind === "percent" || role === "rivals") return undefined;
    // A unit some words after a sum may belong to something else: "15,000 with the year".
    if (kind === "bare" && unit !== undefined)
      return role !== "other" && value > MAX_COUNT && isPlausible(value) ? value : undefined;
    // "7.479" is seven thousand or seven, "80" may be 80k, and a year's rent is twelve months'.
    const other =
      alternative !== undefined && (alternative > value || !Number.isInteger(alternative)) ? alternative : value;
    const scaled =
      kind === "bare" ? [value * 1000] : unit === "year" ? [value / 12] : unit === "month" ? [value * 12] : [];
    const likely = (isPart ? [] : [value, other, ...(role === "other" ? [] : scaled)]).find(isPlausible);
    if (likely !== undefined) return withoutDrift(likely);
    return kind === "money" ||
      (role !== "other" && (isPart || size === undefined || role === "cost" || role === "limit"))
      ? value
      : undefined;
  }
  const wanted = unitOf(issue);
  if (kind === "money") return undefined;
  if (kind === "percent") return wanted === "%" || wanted.startsWith("percent") ? value : undefined;
  if (unit === undefined) return isNamed || isPlausible(value) ? value : undefined;
  if (unit === wanted) return value;
  const table = CONVERSIONS.find((sizes) => Object.hasOwn(sizes, unit) && Object.hasOwn(sizes, wanted));
  if (!table) return isNamed && isPlausible(value) ? value : undefined;
  // "In an hour" is talk about time, and no delivery date.
  return unit === "hour" ? undefined : withoutDrift((value * (table[unit] ?? 1)) / (table[wanted] ?? 1));
}

/** The terms of a division are the first role's share. */
function shareOf({ names = [], isTheirShare }: SaidValue, value: number, context: Context, speaker: Role): Terms {
  const [item = ""] = names;
  const count = own(context.items, item);
  if (count === undefined) return {};
  return { [item]: (speaker === context.roles[0]) === !isTheirShare ? value : count - value };
}
