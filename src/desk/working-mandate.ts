import { completed } from "../deal/complete-terms.ts";
import { singular } from "../deal/context.ts";
import { isMoneyTerm, isPayer, type Mandate } from "../deal/mandate.ts";
import { minorDigits, roundMoney } from "../deal/money.ts";
import { sheetOf } from "../deal/quote/line-sums.ts";
import { quoteAt } from "../deal/quote/price.ts";
import { isPeriod, TIMES_A_YEAR } from "../deal/quote/quote.ts";
import { type Quoted, quoteFor, spreadPrice } from "../deal/quote/total.ts";
import { own, type Terms } from "../deal/terms.ts";
import { allInTotal, knownTotal } from "../deal/worth.ts";
import { findLatest } from "../record/chain.ts";
import { mandateOf, type Negotiation, withRival } from "../record/negotiation.ts";
import { withQuotesTo } from "../record/quoted-mandate.ts";
import { latestOfferTo } from "../record/table.ts";

const MAX_TRIES = 8;
const workingMandates = new WeakMap<Mandate, { readonly key: string; readonly mandate: Mandate }>();

/**
 * The mandate that moves are made under: the user's, with the best rival quote as its alternative, and with its limits
 * held against all of the other side's lines. Any line or clause beside the price takes away the authority to close
 * alone, and so does a reading that came from outside, or anything that was not read.
 */
export function workingMandate(state: Negotiation): Mandate {
  const { table, opened, rival } = state;
  const given = mandateOf(state);
  const needsLook =
    findLatest(state.turns, ({ reading, unread }) => Boolean(reading?.isFromOutside || unread)) !== undefined;
  if (!table.quotes && !rival && !needsLook) return given;
  const quoted = withQuotesTo(withRival(given, rival), table, opened.role);
  if (quoted === given && !needsLook) return given;
  const theirs = latestOfferTo(table, opened.role)?.terms ?? {};
  // Strategies cache their work by mandate, so the same inputs must give the same object.
  const key = JSON.stringify([quoted.quoted && [quoted.quoted.quotes, theirs], rival, needsLook]);
  const known = workingMandates.get(given);
  if (known?.key === key) return known.mandate;
  const restated = quoted.quoted ? { ...asPriceAlone(quoted.quoted, theirs), quoted: quoted.quoted } : quoted;
  const mandate: Mandate = quoted.quoted || needsLook ? { ...restated, approval: "always" } : restated;
  workingMandates.set(given, { key, mandate });
  return mandate;
}

/**
 * A strategy bargains over terms and knows nothing of lines. This says the same in its language: their counts, the
 * price at which the whole would reach each of the user's figures, and the rest of their total as a fixed fee.
 */
function asPriceAlone(quoted: Quoted, theirs: Terms): Mandate {
  const { mandate, basis } = quoted;
  const name = basis.term ?? "";
  const price = own(mandate.terms, name);
  if (!price || !isMoneyTerm(price)) return mandate;
  const { [name]: asked, ...others } = theirs;
  const best = quoteFor(quoted, others);
  const { units, months } = sheetOf(best, basis);
  const counts = Object.entries(mandate.quantities ?? {}).map(([count, given]): [string, number] => {
    const unit = singular(count);
    const stated = isPeriod(unit)
      ? (months * TIMES_A_YEAR[unit]) / 12
      : unit === basis.unit
        ? (given * units) / (basis.units ?? units)
        : given;
    return [count, stated > 0 ? stated : given];
  });
  const priceFor = (spread: number, isExact = false): number => {
    const exact = priceReaching(spread, (amount) => spreadPrice(quoteAt(best, basis, { [name]: amount }), basis) ?? 0);
    if (isExact) return exact;
    const steps = 10 ** (minorDigits(mandate.currency) + (exact < 1 ? 2 : 0));
    // A bonus does not make up for a salary that is under its limit.
    if (!isPayer(mandate)) return Math.max(spread, Math.ceil(exact * steps - 1e-3) / steps);
    return Math.max(0, Math.floor(exact * steps + 1e-3) / steps);
  };
  const hasOwnLimit = (mandate.cap ?? mandate.floor) !== undefined;
  const moved = (amount: number | undefined): number | undefined =>
    amount === undefined || hasOwnLimit ? amount : priceFor(amount);
  const elsewhere = own(mandate.alternative, name);
  const plain: Mandate = {
    ...mandate,
    terms: { ...mandate.terms, [name]: { ...price, limit: moved(price.limit), target: moved(price.target) } },
    ...(mandate.quantities && { quantities: Object.fromEntries(counts) }),
    ...(typeof elsewhere === "number" && {
      alternative: { ...mandate.alternative, [name]: priceFor(elsewhere, true) },
    }),
  };
  const terms = completed(mandate, quoted.quotes.length > 1 || asked === undefined ? others : theirs, undefined);
  const rest = (knownTotal({ ...mandate, quoted }, terms) ?? 0) - (allInTotal(plain, terms) ?? 0);
  const fee = knownTotal({ ...mandate, quoted }, terms)
    ? roundMoney(mandate.currency, isPayer(mandate) ? rest : -rest)
    : 0;
  return fee === 0 ? plain : { ...plain, fees: { ...mandate.fees, "their other lines": fee } };
}

/** The price at which the whole comes to `goal`. An introductory rate bends the line, so the first try may miss. */
function priceReaching(goal: number, wholeAt: (price: number) => number): number {
  let [other, price] = [2 * goal, goal];
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const whole = wholeAt(price);
    const slope = (wholeAt(other) - whole) / (other - price);
    if (!(slope > 0) || (tries > 0 && Math.abs(whole - goal) <= goal / 10_000)) break;
    [other, price] = [price, price + (goal - whole) / slope];
    if (price <= 0) break;
  }
  return price;
}
