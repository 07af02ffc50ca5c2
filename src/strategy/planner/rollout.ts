// A plan is valued by the whole conversation that would follow it, played against every sampled counterpart.
// Chances are carried as weights rather than rolled, so two plans differ by their merits and not by luck.

import { sumOf } from "../../base/sum.ts";
import type { Beliefs } from "../../belief/beliefs.ts";
import { chanceOfEnough, chanceOfLeaving, chanceOfWhim, nextPosition, paceOf } from "../../belief/habits.ts";
import { priceTermOf } from "../../deal/mandate.ts";
import { worthOf } from "../../deal/worth.ts";
import { withManners } from "./manners.ts";
import type { Candidate, Menu } from "./menu.ts";
import type { Situation } from "./situation.ts";

/** Our offer in each stage. Whenever their counter is worth as much as our next offer, we take it instead. */
export type Plan = readonly Candidate[];

export interface Prospect {
  /** What plans are ranked by: the expected gain as a share of our stake, with the cost of time and the worth of closing. */
  readonly value: number;
  /** The expected gain over no deal, in the mandate's own worth. */
  readonly gain: number;
  /** The chances of any deal, and of their taking the first offer. */
  readonly deal: number;
  readonly chance: number;
}

export interface Simulator {
  readonly play: (plan: Plan) => Prospect;
  /** The value of closing now at this worth. */
  readonly valueNow: (worth: number) => number;
}

const TUNING = {
  /** People would rather close than gamble: any deal counts for this share of the stake, besides its gain. */
  closingBonus: { money: 0.01, points: 0.0 },
  /** What is left of a deal's value after one more round, for a user who states no discount. */
  patience: { money: 0.995, points: 1 },
  /** With several terms, only this share of what they give up reaches us. */
  efficiency: 0.6,
  /** A plan cannot show what waiting would teach us, so this share of a concession made early is counted as lost. */
  regret: { oneTerm: 0.04, several: 0.15 },
  /** In a timed game for points, this share of the stake may be spent by the end on trying offers, with no such regret. */
  probing: 0.2,
  /** Where their tastes are guessed, an ultimatum that looks safe is taken only about this often. */
  ultimatumTrust: 0.75,
};

/** Their next counter is worth to us what one of their latest few was, plus what they concede. */
const SCATTERED_OFFERS = 4;
const ROUNDS_TO_LEARN = 8;

export function simulatorOf(situation: Situation, beliefs: Beliefs, menu: Menu): Simulator {
  const { space, clock, history, inMoney, standing } = situation;
  const { counterparts, doubt } = beliefs;
  const { stages } = clock;
  const kind = inMoney ? "money" : "points";
  const stake = space.best - space.reservation || 1;
  const bonus = space.best > space.reservation ? TUNING.closingBonus[kind] : 1;
  const patience = TUNING.patience[kind] * (space.mandate.discount ?? 1);
  const valueNow = (worth: number): number => (worth - space.reservation) / stake + bonus;
  const firstRound = stages[0]?.round ?? 0;
  const delays = stages.flatMap(({ round, length }) =>
    [0, 1].map((reply) => round - firstRound - (length - 1) / 2 + reply),
  );
  const discounts = [...delays, delays.at(-3) ?? 0].map((delay) => patience ** delay);

  // Their counters are taken to run in a line from their latest offer towards our best one.
  const top = menu.rungs[0];
  const latest = history.theirOffers.at(-1);
  // A program's offers of equal worth to itself can differ widely in their worth to us.
  const isScattered = beliefs.scales.length > 1 && !inMoney;
  const recent = history.theirOffers
    .slice(isScattered ? -SCATTERED_OFFERS : -1)
    .map((terms) => worthOf(space.mandate, terms));
  const efficiency = beliefs.scales.length === 1 ? 1 : TUNING.efficiency;
  const lines = counterparts.map(({ position, taste }, index) => {
    const topCost = top?.costs[taste] ?? 1;
    const topWorth = top?.worth ?? space.best;
    const opening =
      beliefs.scales.length === 1 ? topWorth - (beliefs.scales[0]?.stake ?? 0) * (topCost - position) : space.worst;
    const from = Math.min(recent[index % recent.length] ?? opening, topWorth);
    return { from, slope: (efficiency * (topWorth - from)) / Math.max(topCost - position, 0.02) };
  });
  const paces = counterparts.map(({ habits }) =>
    stages.map(({ round, length }) =>
      latest === undefined && round === firstRound ? 0 : paceOf(habits, round - length, round),
    ),
  );
  // An offer that crosses one limit can be worth much on paper. Until they move, nothing of theirs can be taken.
  const leastMove = standing || !latest ? -1 : 1e-6;

  const isTimedGame = priceTermOf(space.mandate) === undefined && clock.offersLeft < Infinity && patience === 1;
  const waiting = (clock.offersLeft - 1) / 4;
  const regret =
    TUNING.regret[beliefs.scales.length === 1 ? "oneTerm" : "several"] *
    Math.min(waiting, isTimedGame ? Math.sqrt(waiting) : 1);
  // Waiting to learn is no bargain for a user to whom waiting costs.
  const mayWait = (space.mandate.discount ?? 1) ** ROUNDS_TO_LEARN;
  const time = firstRound / (firstRound + clock.offersLeft);
  const unhurried = space.best - (isTimedGame ? TUNING.probing * stake * time ** 2 : 0);
  const trust = isTimedGame && !clock.hasLastWord && beliefs.tastes.count > 1 ? TUNING.ultimatumTrust : 1;
  const last = stages.length - 1;
  const play = (plan: Plan): Prospect => {
    // Sums of chance, and of chance times gain, for deals closed on our offer or on their counter in each stage. The
    // last slot is for taking their counter instead of making a last offer.
    const chances = new Array<number>(2 * stages.length + 1).fill(0);
    const gains = chances.slice();
    for (let index = 0; index < counterparts.length; index++) {
      const counterpart = counterparts[index];
      const line = lines[index];
      const pace = paces[index];
      if (!counterpart || !line || !pace) continue;
      const { habits, taste } = counterpart;
      let { position, stonewalled } = counterpart;
      let ourPosition = counterpart.ourPosition ?? Infinity;
      let enough = 0;
      let alive = 1 / counterparts.length;
      for (let at = 0; at <= last && alive > 1e-4; at++) {
        const offer = plan[at];
        const stage = stages[at];
        if (!offer || !stage) break;
        const cost = offer.costs[taste] ?? 0;
        const isOpening = ourPosition === Infinity;
        const step = isOpening ? 0 : Math.max(0, ourPosition - cost);
        stonewalled = !isOpening && step < habits.slight * stage.length ? stonewalled + stage.length : 0;
        ourPosition = Math.min(ourPosition, cost);
        position = nextPosition(habits, position, pace[at] ?? 0, step);
        // An offer that was not enough before gains only as much chance as they have moved since.
        const isRepeat = at === 0 ? offer.wasRefused : offer === plan[at - 1];
        const before = isRepeat
          ? at === 0
            ? chanceOfEnough(habits, cost, counterpart.position, beliefs.round, doubt)
            : enough
          : 0;
        enough = Math.max(before, chanceOfEnough(habits, cost, position, stage.round, doubt));
        const whim = within(chanceOfWhim(habits, cost, stage.round), stage.length);
        const yes = alive * Math.max((enough - before) / (1 - before), whim);
        chances[2 * at] = (chances[2 * at] ?? 0) + yes;
        alive = (alive - yes) * (1 - within(chanceOfLeaving(habits, stonewalled, stage.round), stage.length));

        const moved = position - counterpart.position;
        const counter = line.from + line.slope * moved;
        if (counter < space.reservation || moved < leastMove) continue;
        const isTaken = at === last ? clock.hasLastWord : counter >= (plan[at + 1]?.worth ?? Infinity);
        if (!isTaken && at !== last - 1) continue;
        const slot = isTaken ? 2 * at + 1 : 2 * last + 2;
        chances[slot] = (chances[slot] ?? 0) + alive;
        gains[slot] = (gains[slot] ?? 0) + alive * (counter - space.reservation);
        if (isTaken) break;
      }
    }
    chances[2 * last] = (chances[2 * last] ?? 0) * trust;
    for (const [at, { worth }] of plan.entries()) gains[2 * at] = (chances[2 * at] ?? 0) * (worth - space.reservation);
    const values = chances.map(
      (chance, slot) => ((gains[slot] ?? 0) / stake + chance * bonus) * (discounts[slot] ?? 1),
    );
    const isPressed = sumOf(values.slice(-3, -1)) >= (values.at(-1) ?? 0);
    const total = (sums: readonly number[]): number =>
      sumOf(sums.slice(0, -3)) + sumOf(isPressed ? sums.slice(-3, -1) : sums.slice(-1));
    const conceded = Math.max(0, Math.min(top?.worth ?? 0, unhurried) - (plan[0]?.worth ?? 0)) / stake;
    const value = withManners(situation, menu.rungs, plan, total(values)) - mayWait * regret * conceded;
    return { value, gain: total(gains), deal: total(chances), chance: chances[0] ?? 0 };
  };
  return { play, valueNow };
}

/** Close to the chance that something happens at least once in so many rounds. */
function within(chance: number, rounds: number): number {
  return rounds === 1 ? chance : (rounds * chance) / (1 + (rounds - 1) * chance);
}
