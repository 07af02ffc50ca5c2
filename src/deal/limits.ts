import { isMoneyTerm, isOptionTerm, isPayer, type Mandate, type NumberTerm, type Term } from "./mandate.ts";
import { type Quoted, quoteFor, spreadPrice } from "./quote/total.ts";
import { own, type Terms, type Value } from "./terms.ts";
import { allInTotal, directionOf, knownTotal, missingTerms, worthOf } from "./worth.ts";

/** A hard limit that some terms cross. It holds the limit itself, so it is for the user's side only. */
export type Breach =
  | { readonly kind: "limit"; readonly term: string; readonly value: number; readonly limit: number }
  | { readonly kind: "never"; readonly term: string; readonly value: string }
  | { readonly kind: "cap" | "floor" | "walkAway"; readonly value: number; readonly limit: number };

/** A term that the mandate has no place for: an unknown name, an unknown option or a senseless number. */
export interface Misfit {
  readonly kind: "unknown-term" | "unknown-option" | "not-a-number" | "out-of-range";
  readonly term: string;
  readonly value: Value;
}

/** Research profiles add real-number worths, whose sums differ in the last bits. */
export const WORTH_TOLERANCE = 1e-9;

export function misfitsOf(mandate: Mandate, terms: Terms): Misfit[] {
  const misfits: Misfit[] = [];
  for (const [name, value] of Object.entries(terms)) {
    const kind = misfitKind(own(mandate.terms, name), value);
    if (kind) misfits.push({ kind, term: name, value });
  }
  return misfits;
}

function misfitKind(term: Term | undefined, value: Value): Misfit["kind"] | undefined {
  if (term === undefined) return "unknown-term";
  if (isOptionTerm(term)) return own(term.options, String(value)) === undefined ? "unknown-option" : undefined;
  if (typeof value !== "number" || !Number.isFinite(value)) return "not-a-number";
  // A number may be negative only where the mandate itself has a negative one.
  const { min = Math.min(0, term.limit ?? 0, term.target ?? 0), max = Infinity } = term;
  return value < min || value > max ? "out-of-range" : undefined;
}

/** The misfits that the mandate cannot even weigh. A number out of range has a worth, and is merely a bad offer. */
export function foreignTermsOf(mandate: Mandate, terms: Terms): Misfit[] {
  return misfitsOf(mandate, terms).filter(({ kind }) => kind !== "out-of-range");
}

/** Every hard limit that the terms cross. A total is judged only when the terms settle it. */
export function breachesOf(working: Mandate, terms: Terms): Breach[] {
  const { quoted } = working;
  const mandate = quoted?.mandate ?? working;
  const breaches: Breach[] = [];
  for (const [name, given] of Object.entries(terms)) {
    const value = name === quoted?.basis.term && typeof given === "number" ? priceToCheck(quoted, terms, given) : given;
    const term = own(mandate.terms, name);
    if (term === undefined) continue;
    if (isOptionTerm(term)) {
      if (term.never?.includes(String(value))) breaches.push({ kind: "never", term: name, value: String(value) });
    } else if (term.limit !== undefined && directionOf(term) * (Number(value) - term.limit) < 0) {
      breaches.push({ kind: "limit", term: name, value: Number(value), limit: term.limit });
    }
  }
  if (misfitsOf(mandate, terms).some(({ kind }) => kind === "not-a-number")) return breaches;

  const { cap, floor, walkAway } = mandate;
  const total = cap === undefined && floor === undefined ? null : totalToCheck(working, terms);
  if (total !== null && cap !== undefined && total > cap) breaches.push({ kind: "cap", value: total, limit: cap });
  if (total !== null && floor !== undefined && total < floor) {
    breaches.push({ kind: "floor", value: total, limit: floor });
  }
  if (walkAway !== undefined && missingTerms(mandate, terms).length === 0) {
    const worth = worthOf(working, terms);
    if (worth < walkAway - WORTH_TOLERANCE) breaches.push({ kind: "walkAway", value: worth, limit: walkAway });
  }
  return breaches;
}

/**
 * With a cap or a floor, that holds the total and the price's limit holds the price. With neither, the limit holds all
 * that they would charge, spread over the same units. A bonus does not make up for pay that is under its limit.
 */
function priceToCheck(quoted: Quoted, terms: Terms, price: number): number {
  const { mandate, basis } = quoted;
  if ((mandate.cap ?? mandate.floor) !== undefined) return price;
  const spread = spreadPrice(quoteFor(quoted, terms), basis) ?? price;
  return isPayer(mandate) ? spread : Math.min(price, spread);
}

/** A cap that the known lines already pass is crossed, whatever the rest come to. */
function totalToCheck(mandate: Mandate, terms: Terms): number | null {
  return isPayer(mandate) ? knownTotal(mandate, terms) : allInTotal(mandate, terms);
}

/** Whether the terms are whole, fit the mandate and cross no hard limit. */
export function isWithinMandate(mandate: Mandate, terms: Terms): boolean {
  return (
    missingTerms(mandate, terms).length === 0 &&
    misfitsOf(mandate, terms).length === 0 &&
    breachesOf(mandate, terms).length === 0
  );
}

/** Whether hard limits bound the money in every deal that the mandate allows. */
export function boundsTheMoney(mandate: Mandate): boolean {
  if ((mandate.walkAway ?? (isPayer(mandate) ? mandate.cap : mandate.floor)) !== undefined) return true;
  const prices = Object.values(mandate.terms).filter(isMoneyTerm);
  return prices.length > 0 && prices.every((price) => price.limit !== undefined && boundsTheCounts(mandate, price));
}

/** A limit on a monthly price bounds nothing while the number of months can grow. */
function boundsTheCounts(mandate: Mandate, price: NumberTerm): boolean {
  if (price.prefer === "high") return true;
  return (price.per ?? []).every((name) => {
    const count = own(mandate.terms, name);
    if (count === undefined || isOptionTerm(count)) return true;
    return count.max !== undefined || (count.prefer === "low" && count.limit !== undefined);
  });
}

/** Whether only the user can close. A mandate that leaves the money unbounded gives no authority, whatever it says. */
export function needsApproval(mandate: Mandate): boolean {
  return mandate.approval !== "within-limits" || !boundsTheMoney(mandate);
}
