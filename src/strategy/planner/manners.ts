// Which values may appear in our next offer. The mandate says what is allowed; this says what a decent negotiator
// would write: nothing insulting, nothing that reopens a settled term, round numbers, and never the limit itself.

import { isOptionTerm, type NumberTerm, type OptionTerm, priceTermOf } from "../../deal/mandate.ts";
import type { Axis } from "../../deal/space.ts";
import { reachOf, roundStep } from "../../deal/space-grid.ts";
import { own, type Terms, type Value } from "../../deal/terms.ts";
import { directionOf, missingTerms } from "../../deal/worth.ts";
import { standingOfferTo } from "../../record/table.ts";
import type { Situation } from "./situation.ts";

type Test = (value: Value) => boolean;

/** The gap between the two sides is cut into about this many round steps. */
const STEPS_IN_GAP = 40;
/** A term with a target but no stated worth is given up evenly over this many rounds. */
const ROUNDS_TO_YIELD = 4;

/** The indices of the levels that may be offered. A rule that would leave none is set aside. */
export function politeLevels(situation: Situation, axis: Axis): number[] {
  let kept = axis.levels.map((_, index) => index);
  for (const name of axis.terms) {
    const term = own(situation.space.mandate.terms, name);
    if (term === undefined) continue;
    const values = axis.levels.map((level) => level[name] ?? "");
    const settled = own(situation.view.table.settled, name);
    const tests = isOptionTerm(term) ? optionTests(situation, term) : numberTests(situation, name, term, values);
    for (const test of settled === undefined ? tests : [(value: Value) => value === settled, ...tests]) {
      const passing = kept.filter((index) => test(values[index] ?? ""));
      if (passing.length > 0) kept = passing;
    }
  }
  return kept;
}

/** We open with the option that the user hopes for, not with a better one. */
function optionTests({ history }: Situation, { options, target }: OptionTerm): Test[] {
  if (target === undefined || history.ourOffers.length > 0) return [];
  return [(value) => (own(options, String(value)) ?? 0) <= (own(options, target) ?? Infinity)];
}

function numberTests(situation: Situation, name: string, term: NumberTerm, values: readonly Value[]): Test[] {
  const { view, history, clock, space, inMoney } = situation;
  const direction = directionOf(term);
  const scoreIn = (terms: Terms | undefined): number | undefined => {
    const value = own(terms, name);
    return typeof value === "number" ? direction * value : undefined;
  };
  const scores = values.map((value) => direction * Number(value));
  const [worst, best] = [Math.min(...scores), Math.max(...scores)];
  const theirs = scoreIn(history.theirOffers.at(-1));
  const ours = scoreIn(history.ourOffers.at(-1));
  const tests: ((score: number) => boolean)[] = [];

  // What they have named in part of an offer is not to be bettered in their favour while we fill in the rest.
  const standing = standingOfferTo(view.table, view.you)?.terms;
  const named = scoreIn(standing);
  const isPartial = standing !== undefined && missingTerms(space.mandate, standing).length > 0;
  if (named !== undefined && (isPartial || (inMoney && ours === undefined))) tests.push((score) => score >= named);
  if (term.target !== undefined && term.unit !== undefined && !term.worth) {
    const share = clock.offersLeft <= 1 ? 1 : Math.min(1, history.ourOffers.length / ROUNDS_TO_YIELD);
    const least = direction * term.target + share * (worst - direction * term.target);
    tests.push((score) => score >= least);
  }
  if (inMoney) {
    const most = scoreIn(history.ourOffers[0]) ?? openingOf(situation, name, term);
    tests.push((score) => score <= Math.max(most, theirs ?? -Infinity));
    const gap = (ours ?? Math.min(most, best)) - Math.max(theirs ?? worst, worst);
    const step = roundStep(Math.max(gap, 1e-9) / STEPS_IN_GAP);
    const isRound = (score: number): boolean => Math.abs(score / step - Math.round(score / step)) < 1e-6;
    if (scores.filter(isRound).length > STEPS_IN_GAP / 4) {
      tests.push((score) => score === ours || score === theirs || isRound(score));
    }
  }
  const { limit } = term;
  if (limit !== undefined && scores.length > 3) tests.push((score) => score === theirs || score !== direction * limit);
  return tests.map((test) => (value) => test(direction * Number(value)));
}

/** The most to ask at first, as a score: past the target by enough to settle on it, but not insultingly far from theirs. */
function openingOf({ view, history, space }: Situation, name: string, term: NumberTerm): number {
  if (term.target === undefined) return Infinity;
  const { mandate } = space;
  const direction = directionOf(term);
  const target = direction * term.target;
  if (name !== priceTermOf(mandate)) return target;
  const list = mandate.listPrice ?? view.context.listPrice;
  if (list !== undefined && direction > 0) return Math.max(list, target);
  const asked = own(history.theirOffers[0], name) ?? list;
  const margin = reachOf(mandate.currency, target) * Math.abs(target);
  if (typeof asked !== "number") return target + margin / 3;
  const theirs = direction * asked;
  const insulting = theirs + reachOf(mandate.currency, asked) * Math.abs(asked);
  return Math.min(target + Math.min(margin / 2, Math.abs(target - theirs)), Math.max(insulting, target + margin / 8));
}
