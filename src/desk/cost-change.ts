import { sumOf } from "../base/numbers.ts";
import { capitalise, listOf, sentences } from "../base/words.ts";
import { type Context, formatValue, labelOf } from "../deal/context.ts";
import { formatWorth } from "../deal/format-worth.ts";
import { isMoneyTerm, isOptionTerm, isPayer, type Mandate, priceTermOf } from "../deal/mandate.ts";
import { distance, formatMoney, roundMoney } from "../deal/money.ts";
import { differingTerms, own, type Terms } from "../deal/terms.ts";
import { allInTotal, termWorth, worthOf } from "../deal/worth.ts";
import { EVENTS } from "../language/write/phrases/nouns.ts";

/**
 * What a new offer changes, in all-in money: "Price is $20 per month less, but 12 more months: you pay $3,100 more
 * in all ($21,340)." `mandateBefore` holds their lines as they stood at the earlier offer.
 */
export function describeCostChange(
  mandate: Mandate,
  context: Context,
  before: Terms | undefined,
  after: Terms,
  mandateBefore = mandate,
): string | null {
  const change = changeInAll(mandate, context, before, after, mandateBefore);
  return sentences(change ?? undefined, againstCurrent(mandate, context, after)) || null;
}

/** "This rent is $275 per month (13.4%) more than the $2,050 that you pay now." */
function againstCurrent(mandate: Mandate, context: Context, terms: Terms): string | undefined {
  const { currentPrice, currency } = mandate;
  const name = priceTermOf(mandate) ?? "";
  const price = own(terms, name);
  if (currentPrice === undefined || typeof price !== "number") return undefined;
  const today = `the ${formatMoney(currency, currentPrice)} that you ${isPayer(mandate) ? "pay" : "get"} now`;
  const gap = distance(price, currentPrice);
  const size = `${formatValue(context, name, gap)} (${Number(((100 * gap) / currentPrice).toFixed(1))}%)`;
  const against = gap === 0 ? "the same as" : `${size} ${price > currentPrice ? "more" : "less"} than`;
  return `This ${labelOf(name)} is ${against} ${today}.`;
}

function changeInAll(
  mandate: Mandate,
  context: Context,
  before: Terms | undefined,
  after: Terms,
  mandateBefore: Mandate,
): string | null {
  const total = allInTotal(mandate, after);
  const verb = isPayer(mandate) ? "pay" : "get";
  const money = (amount: number): string => formatWorth(mandate, amount);
  if (before === undefined) return total === null ? null : `You would ${verb} ${money(total)} in all.`;

  const changed = differingTerms(after, before).filter((name) => own(mandate.terms, name));
  const totalBefore = allInTotal(mandateBefore, before);
  const moved = total === null || totalBefore === null ? 0 : total - totalBefore;
  const added = Object.keys(after).filter((name) => own(before, name) === undefined);
  const plain = mandate.quoted?.mandate ?? mandate;
  const ofTerms = (allInTotal(plain, after) ?? 0) - (allInTotal(plain, { ...after, ...before }) ?? 0);
  // Over their own length or quantity, a new price moves the total by more than it would over the user's.
  const isTermsAlone =
    moved === 0 ? total === null || totalBefore === null : allInTotal(mandate, { ...after, ...before }) === totalBefore;
  const fees = isTermsAlone ? 0 : roundMoney(mandate.currency, moved - ofTerms);
  if (changed.length === 0 && added.length === 0 && fees === 0 && (total === null) === (totalBefore === null))
    return "Nothing has changed since their last offer.";

  if (changed.length + added.length === 0 && (total === null || totalBefore === null)) {
    return total === null ? "The total is no longer known." : `You would ${verb} ${money(total)} in all.`;
  }

  const gainFrom = (name: string): number =>
    worthOf(mandate, { ...before, [name]: after[name] ?? 0 }) - worthOf(mandate, before);
  const phrase = (name: string): string => describeMove(mandate, context, name, before, after);
  const better = listOf(changed.filter((name) => gainFrom(name) >= 0).map(phrase));
  const worse = listOf(changed.filter((name) => gainFrom(name) < 0).map(phrase));
  const news = listOf(added.map((name) => `${labelOf(name)} is now ${formatValue(context, name, after[name] ?? "")}`));
  const feeNews = fees === 0 ? "" : `the rest comes to ${money(fees)} ${fees > 0 ? "more" : "less"}`;
  const what = capitalise([[better, worse].filter(Boolean).join(", but "), news, feeNews].filter(Boolean).join("; "));

  const inAll =
    moved === 0
      ? `${money(total ?? 0)} in all`
      : `${money(moved)} ${moved > 0 ? "more" : "less"} in all (${money(total ?? 0)})`;
  // Where the price is the whole cost, its move need not be told twice.
  const price = priceTermOf(mandate) ?? "";
  const isPriceAlone = own(after, price) === total && own(before, price) === totalBefore;
  const sentence = total === null ? `${what}.` : `${what}: you would ${verb} ${isPriceAlone ? money(total) : inAll}.`;
  const isBesideMoney = (name: string): boolean => !isMoneyTerm(own(mandate.terms, name) ?? { options: {} });
  const besideMoney = sumOf(
    changed.filter(isBesideMoney).map((name) => termWorth(mandate, name, after) - termWorth(mandate, name, before)),
  );
  const gain = besideMoney + (isPayer(mandate) ? -moved : moved);
  const isOnlyMoney = besideMoney === 0 || added.length > 0 || gain === 0;
  return isOnlyMoney
    ? sentence
    : `${sentence} Counting every term, it is ${money(gain)} ${gain > 0 ? "better" : "worse"} for you.`;
}

function describeMove(mandate: Mandate, context: Context, name: string, before: Terms, after: Terms): string {
  const term = own(mandate.terms, name);
  const [from = 0, to = 0] = [before[name], after[name]];
  if (!term || isOptionTerm(term)) return `${labelOf(name)} goes from ${from} to ${to}`;
  const step = Number(to) - Number(from);
  const size = formatValue(context, name, distance(Number(from), Number(to)));
  const direction = step > 0 ? "more" : "less";
  if (term.unit !== undefined && EVENTS.has(name)) return `${name} is ${size} ${step > 0 ? "later" : "sooner"}`;
  return term.unit === labelOf(name) ? `${size} ${direction}` : `${labelOf(name)} is ${size} ${direction}`;
}
