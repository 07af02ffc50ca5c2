// The offers worth considering: for each worth to us, the deal that seems to cost them least. The terms' own
// frontiers are merged one at a time and thinned as they go, so no outcome space is ever enumerated.

import type { Beliefs } from "../../belief/beliefs.ts";
import { sumOf } from "../../belief/draws.ts";
import { allows, bestPicks, type Picks, termsAt, worthAt } from "../../deal/space.ts";
import { own, type Terms } from "../../deal/terms.ts";
import { politeLevels } from "./manners.ts";
import { bestAgreeable, type Deal, type Situation, spelledOut, WORTH_TOLERANCE } from "./situation.ts";

export interface Candidate extends Deal {
  /** Its cost to them under each guess at their tastes, and on average. */
  readonly costs: readonly number[];
  readonly cost: number;
}

export interface Menu {
  /** Best for us first. None is worth more than our last offer, or less than their standing one. */
  readonly candidates: readonly Candidate[];
  /** Those that no other beats for both sides: the steps that a plan goes down. */
  readonly rungs: readonly Candidate[];
}

interface Level {
  readonly index: number;
  /** What it gives up against our best level. */
  readonly loss: number;
  readonly costs: readonly number[];
  readonly cost: number;
}

/** Levels chosen for the axes merged so far. */
interface Partial {
  readonly loss: number;
  readonly cost: number;
  readonly level: Level | undefined;
  readonly earlier: Partial | undefined;
}

/** A frontier is thinned to this many points, or to the second figure when there is only one axis to cut. */
const FRONTIER_POINTS = 40;
const LONE_POINTS = 80;
/** Besides the average, this many single guesses at their tastes each propose their own best deals. */
const RIVAL_GUESSES = 3;
/** Going back on a term irritates, so it has to buy them at least this much elsewhere. */
const RETRACTION_COST = 0.015;

export function menuOf(situation: Situation, beliefs: Beliefs, guesses = RIVAL_GUESSES): Menu {
  const { space, standing, theirBest, ourLast, view } = situation;
  const { tastes, counterparts } = beliefs;
  const shares = new Array<number>(tastes.count).fill(0);
  for (const { taste } of counterparts) shares[taste] = (shares[taste] ?? 0) + 1 / counterparts.length;
  const meanOf = (costs: readonly number[]): number =>
    costs.reduce((sum, cost, at) => sum + cost * (shares[at] ?? 0), 0);
  const candidateOf = ({ terms, worth }: Deal): Candidate => {
    const costs = tastes.costsOf(terms);
    return { terms: spelledOut(space.mandate, terms), worth, costs, cost: meanOf(costs) };
  };
  const ceiling = (ourLast?.worth ?? Infinity) + WORTH_TOLERANCE;
  const floor = Math.max(space.reservation, situation.floor) - WORTH_TOLERANCE;

  const levels = space.axes.map((axis) => {
    const held = ourLast && situation.inMoney ? axis.levels.findIndex((level) => agrees(level, ourLast.terms)) : -1;
    return politeLevels(situation, axis).map((index): Level => {
      const costs = tastes.costsOf(axis.levels[index] ?? {});
      const loss = (axis.worths[0] ?? 0) - (axis.worths[index] ?? 0);
      return { index, loss, costs, cost: meanOf(costs) + (index < held ? RETRACTION_COST : 0) };
    });
  });
  const leastLoss = sumOf(levels.map(([best]) => best?.loss ?? 0)) - WORTH_TOLERANCE;
  const window = { least: Math.max(leastLoss, space.best - ceiling), most: space.best - floor };
  const found = new Map<string, Picks>();
  for (let guess = -1; guess < (tastes.count > 1 ? guesses : 0); guess++) {
    const taste = counterparts[Math.floor(((guess + 0.5) * counterparts.length) / guesses)]?.taste ?? 0;
    const costOf = (level: Level): number => (guess < 0 ? level.cost : (level.cost + (level.costs[taste] ?? 0)) / 2);
    for (const picks of frontierOf(levels, costOf, window, (deal) => allows(space, deal)))
      found.set(picks.join(), picks);
  }
  const deals: Deal[] = [...found.values()].map((picks) => ({
    terms: termsAt(space, picks),
    worth: worthAt(space, picks),
  }));
  const withSettled = Object.keys(view.table.settled).length === 0 ? deals : keepSettled(situation, deals);
  const all = [...(ourLast ? [ourLast] : []), ...(theirBest ? [theirBest] : []), ...withSettled];
  const inWindow = all.filter(({ worth }) => worth <= ceiling && worth >= floor);
  const fallback = inWindow.length === 0 && !standing ? bestPicks(space) : undefined;
  if (fallback) inWindow.push({ terms: termsAt(space, fallback), worth: worthAt(space, fallback) });

  const candidates = inWindow
    .map(candidateOf)
    .sort((a, b) => (Math.abs(b.worth - a.worth) > WORTH_TOLERANCE ? b.worth - a.worth : a.cost - b.cost));
  let cheapest = Infinity;
  const rungs = candidates.filter(({ cost }) => {
    const isCheaper = cost < cheapest - 1e-9;
    cheapest = Math.min(cheapest, cost);
    return isCheaper;
  });
  return { candidates, rungs };
}

function agrees(level: Terms, terms: Terms): boolean {
  return Object.entries(level).every(([name, value]) => own(terms, name) === value);
}

/** A settled value need not lie on our grid, so it is put in afterwards. */
function keepSettled({ space, view }: Situation, deals: readonly Deal[]): readonly Deal[] {
  const kept = deals.flatMap(({ terms }) => bestAgreeable(space.mandate, [{ ...terms, ...view.table.settled }]) ?? []);
  return kept.length > 0 ? kept : deals;
}

/** The cheapest deal in each band of loss within the window. */
function frontierOf(
  axes: readonly (readonly Level[])[],
  costOf: (level: Level) => number,
  window: { readonly least: number; readonly most: number },
  isAllowed: (picks: Picks) => boolean,
): Picks[] {
  // The finest axis goes last, where it can bring any deal to the worth wanted.
  const order = axes.map((levels, axis) => ({ levels, axis })).sort((a, b) => a.levels.length - b.levels.length);
  const picksOf = (deal: Partial): Picks => {
    const picks = axes.map(() => 0);
    let link: Partial | undefined = deal;
    for (let depth = order.length - 1; link?.level; depth--, link = link.earlier)
      picks[order[depth]?.axis ?? 0] = link.level.index;
    return picks;
  };
  const points = axes.length === 1 ? LONE_POINTS : FRONTIER_POINTS;
  let partials: Partial[] = [{ loss: 0, cost: 0, level: undefined, earlier: undefined }];
  for (const [depth, { levels }] of order.entries()) {
    const isLast = depth === order.length - 1;
    const least = isLast ? window.least : (partials[0]?.loss ?? 0) + (levels[0]?.loss ?? 0);
    const perBand = points / (window.most - least || 1);
    const bands = new Array<Partial | undefined>(points + 2).fill(undefined);
    for (const level of levels) {
      const levelCost = costOf(level);
      for (const earlier of partials) {
        const loss = earlier.loss + level.loss;
        if (loss > window.most) break;
        if (loss < least) continue;
        const cost = earlier.cost + levelCost;
        const band = Math.max(0, Math.ceil((loss - least) * perBand - 1e-3));
        if (cost >= (bands[band]?.cost ?? Infinity)) continue;
        const deal = { loss, cost, level, earlier };
        if (!isLast || isAllowed(picksOf(deal))) bands[band] = deal;
      }
    }
    partials = bands.filter((deal) => deal !== undefined);
  }
  return partials.map(picksOf);
}
