// A plan is valued by the whole conversation that would follow it, played against every sampled counterpart.
// Chances are carried as weights rather than rolled, so two plans differ by their merits and not by luck.

import type { Beliefs } from "../../belief/beliefs.ts";
import { chanceOfLeaving, chanceOfYes, nextPosition, paceOf } from "../../belief/habits.ts";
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

export const TUNING = {
  /** People would rather close than gamble: any deal counts for this share of the stake, besides its gain. */
  closingBonus: { money: 0.01, points: 0.0 },
  /** What is left of a deal's value after one more round, for a user who states no discount. */
  patience: { money: 0.995, points: 1 },
  /** With several terms, only this share of what they give up reaches us. */
  efficiency: 0.6,
};

export function simulatorOf(situation: Situation, beliefs: Beliefs, menu: Menu): Simulator {
  const { space, clock, history, inMoney, standing } = situation;
  const { counterparts, blur } = beliefs;
  const { stages } = clock;
  const kind = inMoney ? "money" : "points";
  const stake = space.best - space.reservation || 1;
  const bonus = space.best > space.reservation ? TUNING.closingBonus[kind] : 1;
  const patience = TUNING.patience[kind] * (space.mandate.discount ?? 1);
  const valueNow = (worth: number): number => (worth - space.reservation) / stake + bonus;
  const firstRound = stages[0]?.round ?? 0;
  const discounts = stages.map(({ round, length }) => patience ** (round - firstRound - (length - 1) / 2));

  // Their counters are taken to run in a line from their latest offer towards our best one.
  const top = menu.rungs[0];
  const latest = history.theirOffers.at(-1);
  const latestWorth = standing?.worth ?? (latest && worthOf(space.mandate, latest));
  const efficiency = beliefs.scales.length === 1 ? 1 : TUNING.efficiency;
  const lines = counterparts.map(({ position, taste }) => {
    const topCost = top?.costs[taste] ?? 1;
    const topWorth = top?.worth ?? space.best;
    const opening =
      beliefs.scales.length === 1 ? topWorth - (beliefs.scales[0]?.stake ?? 0) * (topCost - position) : space.worst;
    const from = Math.min(latestWorth ?? opening, topWorth);
    return { from, slope: (efficiency * (topWorth - from)) / Math.max(topCost - position, 0.02) };
  });
  const paces = counterparts.map(({ habits }) =>
    stages.map(({ round, length }) =>
      latest === undefined && round === firstRound ? 0 : paceOf(habits, round - length, round),
    ),
  );
  // An offer that crosses one limit can be worth much on paper. Until they move, nothing of theirs can be taken.
  const leastMove = standing ? -1 : 1e-6;

  const play = (plan: Plan): Prospect => {
    const last = stages.length - 1;
    const total = { value: 0, gain: 0, deal: 0 };
    // What the last stage adds if we make its offer, and if we take their counter instead of risking an ultimatum.
    const pressing = { value: 0, gain: 0, deal: 0 };
    const settling = { value: 0, gain: 0, deal: 0 };
    let chance = 0;
    const close = (sum: typeof total, weight: number, worth: number, discount: number): void => {
      sum.value += weight * valueNow(worth) * discount;
      sum.gain += weight * (worth - space.reservation);
      sum.deal += weight;
    };
    for (let index = 0; index < counterparts.length; index++) {
      const counterpart = counterparts[index];
      const line = lines[index];
      const pace = paces[index];
      if (!counterpart || !line || !pace) continue;
      const { habits, taste } = counterpart;
      let { position, ourPosition, stonewalled } = counterpart;
      let alive = 1 / counterparts.length;
      for (let at = 0; at <= last && alive > 1e-5; at++) {
        const offer = plan[at];
        const stage = stages[at];
        if (!offer || !stage) break;
        const sum = at === last ? pressing : total;
        const discount = discounts[at] ?? 1;
        const cost = offer.costs[taste] ?? 0;
        const step = ourPosition === undefined ? 0 : Math.max(0, ourPosition - cost);
        if (ourPosition !== undefined)
          stonewalled = step < habits.slight * stage.length ? stonewalled + stage.length : 0;
        ourPosition = Math.min(ourPosition ?? cost, cost);
        position = nextPosition(habits, position, pace[at] ?? 0, step);
        const yes = within(chanceOfYes(habits, cost, position, stage.round, blur), stage.length);
        if (at === 0) chance += alive * yes;
        close(sum, alive * yes, offer.worth, discount);
        alive *= (1 - yes) * (1 - within(chanceOfLeaving(habits, stonewalled, stage.round), stage.length));

        const moved = position - counterpart.position;
        const counter = line.from + line.slope * moved;
        if (counter < space.reservation || (moved < leastMove && latest !== undefined)) continue;
        const next = plan[at + 1];
        if (next ? counter >= next.worth : clock.hasLastWord) {
          close(sum, alive, counter, discount * patience);
          break;
        }
        if (at === last - 1) close(settling, alive, counter, discount * patience);
      }
    }
    const ending = settling.value > pressing.value ? settling : pressing;
    return {
      value: withManners(situation, menu.rungs, plan, total.value + ending.value),
      gain: total.gain + ending.gain,
      deal: total.deal + ending.deal,
      chance,
    };
  };
  return { play, valueNow };
}

/** Close to the chance that something happens at least once in so many rounds. */
function within(chance: number, rounds: number): number {
  return rounds === 1 ? chance : (rounds * chance) / (1 + (rounds - 1) * chance);
}
