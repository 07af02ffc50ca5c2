import { sumOf } from "../../base/sum.ts";
import type { Beliefs } from "../../belief/beliefs.ts";
import { allows, bestPicks, type Picks, termsAt, worthAt } from "../../deal/space.ts";
import { includesTerms, type Terms } from "../../deal/terms.ts";
import { handsBack, politeLevels } from "./manners.ts";
import { bestAgreeable, type Deal, type Situation, spelledOut, WORTH_TOLERANCE } from "./situation.ts";
import { tradeOffsOf } from "./trade-offs.ts";

export interface Candidate {
  readonly worth: number;
  /** Its cost to them under each guess at their tastes, and on average. */
  readonly costs: readonly number[];
  readonly cost: number;
  /** We have offered it before. */
  readonly wasRefused: boolean;
  /** Most candidates are never offered, so their terms are spelt out only on request. */
  readonly terms: () => Terms;
}

/** The offers worth considering. */
export interface Menu {
  /** Best for us first. None is worth more than our last offer, or less than their standing one. */
  readonly candidates: readonly Candidate[];
  /** Those that no other beats for both sides: the steps that a plan goes down. */
  readonly rungs: readonly Candidate[];
}

/** The range of worth that is left is cut into this many bands. */
const BANDS = { lone: 80, rough: 24, fine: 48 };

/** Besides the average guess at their tastes, `guesses` single ones each propose their own best deals. */
export function menuOf(situation: Situation, { tastes, counterparts, doubt }: Beliefs, guesses: number): Menu {
  const { space, standing, theirBest, ourLast, view } = situation;
  const shares = new Array<number>(tastes.count).fill(0);
  for (const { taste } of counterparts) shares[taste] = (shares[taste] ?? 0) + 1 / counterparts.length;
  const meanOf = (costs: readonly number[]): number => {
    let mean = 0;
    for (let taste = 0; taste < costs.length; taste++) mean += (costs[taste] ?? 0) * (shares[taste] ?? 0);
    return mean;
  };
  const ceiling = (ourLast?.worth ?? Infinity) + WORTH_TOLERANCE;
  const floor = Math.max(space.reservation, situation.floor) - WORTH_TOLERANCE;

  const tables = space.axes.map(tastes.costsAlong);
  const levels = space.axes.map((axis, at) =>
    politeLevels(situation, axis).map((index) => {
      const loss = (axis.worths[0] ?? 0) - (axis.worths[index] ?? 0);
      return { index, loss, cost: meanOf(tables[at]?.[index] ?? []) };
    }),
  );
  const window = {
    least: Math.max(sumOf(levels.map(([best]) => best?.loss ?? 0)) - WORTH_TOLERANCE, space.best - ceiling),
    most: space.best - floor,
    bands: levels.length === 1 ? BANDS.lone : guesses === 0 ? BANDS.rough : BANDS.fine,
  };
  const isAllowed = space.leastReceipts === -Infinity ? undefined : (picks: Picks) => allows(space, picks);
  let found = tradeOffsOf(levels, window, isAllowed);
  for (let guess = 0; guess < guesses && tastes.count > 1; guess++) {
    const taste = counterparts[Math.floor(((guess + 0.5) * counterparts.length) / guesses)]?.taste ?? 0;
    const leaning = levels.map((axis, at) =>
      axis.map((level) => ({ ...level, cost: (level.cost + (tables[at]?.[level.index]?.[taste] ?? 0)) / 2 })),
    );
    found = [
      ...new Map([...found, ...tradeOffsOf(leaning, window, isAllowed)].map((picks) => [picks.join(), picks])).values(),
    ];
  }

  const candidateOf = (worth: number, costs: readonly number[], terms: () => Terms): Candidate => {
    // Our worth never rises, so only an offer worth as much as our last can have been made before.
    const whole = worth > ceiling - 2 * WORTH_TOLERANCE ? terms() : undefined;
    const wasRefused = whole !== undefined && situation.history.ourOffers.some((made) => includesTerms(whole, made));
    return { worth, costs, cost: meanOf(costs), wasRefused, terms };
  };
  const ofPicks = (picks: Picks): Candidate => {
    const costs = new Array<number>(tastes.count).fill(0);
    for (let at = 0; at < picks.length; at++) {
      const level = tables[at]?.[picks[at] ?? 0] ?? [];
      for (let taste = 0; taste < costs.length; taste++) costs[taste] = (costs[taste] ?? 0) + (level[taste] ?? 0);
    }
    return candidateOf(worthAt(space, picks), costs, () => termsAt(space, picks));
  };
  const ofDeal = (deal: Deal): Candidate => {
    const { terms, worth } = deal;
    // There is no doubt that they can bear what they have offered themselves.
    const costs = tastes
      .costsOf(terms)
      .map((cost) => (deal === theirBest ? cost - doubt.bias - doubt.width / 2 : cost));
    return candidateOf(worth, costs, () => spelledOut(space.mandate, terms));
  };
  // A settled value need not lie on our grid, so it is put in afterwards.
  const { settled } = view.table;
  const withSettled =
    Object.keys(settled).length === 0
      ? []
      : found.flatMap((picks) => bestAgreeable(space.mandate, [{ ...termsAt(space, picks), ...settled }]) ?? []);
  const fits = ({ worth }: Candidate): boolean => worth <= ceiling && worth >= floor;
  const fresh = (withSettled.length > 0 ? withSettled.map(ofDeal) : found.map(ofPicks)).filter(fits);
  const held = ourLast && !(fresh.length > 0 && handsBack(situation, ourLast.terms)) ? [ourLast] : [];
  const candidates = [...[...held, ...(theirBest ? [theirBest] : [])].map(ofDeal).filter(fits), ...fresh];
  const lastResort = candidates.length === 0 && !standing ? bestPicks(space) : undefined;
  if (lastResort) candidates.push(ofPicks(lastResort));

  candidates.sort((a, b) => (Math.abs(b.worth - a.worth) > WORTH_TOLERANCE ? b.worth - a.worth : a.cost - b.cost));
  const isProbing = tastes.count > 1 && !situation.inMoney;
  let cheapest = Infinity;
  const rungs = candidates.filter(({ cost, wasRefused }) => {
    const isCheaper = cost < cheapest - 1e-9;
    // Where costs are guessed, an offer that was refused does not stand in the way of one that seems a little dearer.
    cheapest = Math.min(cheapest, wasRefused && isProbing ? cost + doubt.width / 4 : cost);
    return isCheaper;
  });
  return { candidates, rungs };
}
