import { memoised } from "../base/memoised.ts";
import { sumOf } from "../base/numbers.ts";
import { breachesOf } from "../deal/limits.ts";
import { isOptionTerm, type Mandate, type PartialMandate, type Term } from "../deal/mandate.ts";
import { counterpartOf } from "../deal/roles.ts";
import { own, type Terms, type Value } from "../deal/terms.ts";
import { reservationOf, termWorth } from "../deal/worth.ts";
import { hasOptions, type Scale } from "./scales.ts";
import type { Tastes } from "./tastes.ts";

/** The cost of a value that crosses one of their hard limits: more than anyone bears. */
const FORBIDDEN = 3;

/** Their preferences as we were told them. Undefined if that leaves out a term, so that guessing is still needed. */
export function knownTastes(ours: Mandate, told: PartialMandate, scales: readonly Scale[]): Tastes | undefined {
  const theirs = wholeMandate(ours, told);
  if (!theirs) return undefined;
  const ends = scales.map((scale) => {
    const values: readonly Value[] = hasOptions(scale) ? scale.options : [0, 0.25, 0.5, 0.75, 1].map(scale.valueAt);
    const worths = values.map((value) => termWorth(theirs, scale.name, { [scale.name]: value }));
    const best = worths.reduce((a, b) => Math.max(a, b));
    return { name: scale.name, best, stake: best - worths.reduce((a, b) => Math.min(a, b)) };
  });
  const stake = sumOf(ends.map((end) => end.stake)) || 1;
  const costOf = (terms: Terms): number =>
    sumOf(ends.map(({ name, best }) => (own(terms, name) === undefined ? 0 : best - termWorth(theirs, name, terms)))) /
    stake;

  const reservation = reservationOf(theirs);
  const ideal = sumOf(ends.map(({ best }) => best)) - sumOf(Object.values(theirs.fees ?? {}));
  const stops = Object.entries(theirs.terms).flatMap(([name, term]) =>
    !isOptionTerm(term) && term.limit !== undefined ? [[name, term.limit] as const] : [],
  );
  const limits = [
    ...(reservation === undefined ? [] : [(ideal - reservation) / stake]),
    ...(stops.length === scales.length ? [costOf(Object.fromEntries(stops))] : []),
  ];
  // On a lone term their limit says it all, and costs beyond it still show how far we have come.
  const isForbidden = (terms: Terms): boolean =>
    scales.length > 1 && breachesOf(theirs, terms).some(({ kind }) => kind !== "walkAway");
  const weights = new Map(ends.map((end) => [end.name, [end.stake / stake]]));
  return {
    count: 1,
    costsOf: memoised((terms: Terms) => [costOf(terms) + (isForbidden(terms) ? FORBIDDEN : 0)]),
    weights,
    ...(limits.length > 0 && { limit: Math.min(...limits) }),
  };
}

/** A number whose direction we were not told is taken to be wanted the other way. */
function wholeMandate(ours: Mandate, told: PartialMandate): Mandate | undefined {
  const terms: [string, Term][] = [];
  for (const [name, term] of Object.entries(ours.terms)) {
    const theirs = own(told.terms, name);
    if (theirs === undefined) return undefined;
    const opposite = !isOptionTerm(term) && term.prefer === "high" ? "low" : "high";
    terms.push([name, isOptionTerm(theirs) ? theirs : { ...theirs, prefer: theirs.prefer ?? opposite }]);
  }
  return { role: counterpartOf(ours), ...told, terms: Object.fromEntries(terms) };
}
