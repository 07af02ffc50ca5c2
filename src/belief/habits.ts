// One model of how a counterpart behaves, wide enough for those who concede by the clock, close the gap by shares,
// answer in kind, hold firm, accept on a whim or leave. Positions and limits are costs to them, from 0 to 1.

import { between, type Random } from "../base/random.ts";
import { bell, clamp, logBetween } from "./draws.ts";

export type Manner = "timed" | "closing" | "mirroring" | "firm";

export interface Habits {
  readonly manner: Manner;
  /** The most that they will bear, and where their own offers are heading. */
  readonly limit: number;
  readonly goal: number;
  /** By the clock, they have covered `time ** exponent` of the way. */
  readonly exponent: number;
  /** The share of the remaining way that they cover each round. */
  readonly closing: number;
  /** Their step for each unit of ours. Below 0, our concessions slow theirs. */
  readonly response: number;
  /** The round in which their time runs out, and whether that is the turn limit that we know of too. */
  readonly horizon: number;
  readonly sharesDeadline: boolean;
  /** The share of the way from their next offer to their limit within which they accept, usually and on their last turn. */
  readonly give: number;
  readonly lastGive: number;
  /** Log odds of taking an offer at their limit when time is up, for those who may take any offer within it. */
  readonly whim: number | undefined;
  /** Their chance of leaving in each round once they have been stonewalled for `patience` rounds running. */
  readonly temper: number;
  readonly patience: number;
  /** A step of ours smaller than this is stonewalling to them. */
  readonly slight: number;
  /** How loosely their offers follow all this. */
  readonly noise: number;
}

/** What is expected of a counterpart before they have done anything. */
export interface HabitPrior {
  /** Chances of each manner but `firm`, which has the rest. */
  readonly timed: number;
  readonly closing: number;
  readonly mirroring: number;
  /** Chances that they work to our turn limit, take anything within their limit at the end, have whims, have a temper. */
  readonly sharesDeadline: number;
  readonly yielding: number;
  readonly whimsical: number;
  readonly touchy: number;
  /** The least share of the way to their limit that their own offers cover. */
  readonly leastReach: number;
  /** The shape of a Kumaraswamy law for their limit, between their opening and our best. */
  readonly limitShape: readonly [number, number];
  /** The median number of rounds that they have, when no turn limit says. */
  readonly horizon: number;
}

/** People haggling over money: they leave when stonewalled, and seldom play to the last turn. */
export const HAGGLERS: HabitPrior = {
  timed: 0.3,
  closing: 0.45,
  mirroring: 0.15,
  sharesDeadline: 0.85,
  yielding: 0.7,
  whimsical: 0.55,
  touchy: 0.4,
  leastReach: 0.7,
  limitShape: [1.8, 2.6],
  horizon: 9,
};

/** Players of a game for points, who have nowhere else to go. */
export const PLAYERS: HabitPrior = {
  timed: 0.6,
  closing: 0.05,
  mirroring: 0.15,
  sharesDeadline: 0.98,
  yielding: 0.2,
  whimsical: 0.05,
  touchy: 0.04,
  leastReach: 0.25,
  limitShape: [2.5, 1.2],
  horizon: 14,
};

/** What the record already settles, which a draw must respect. */
export interface Bounds {
  readonly opening: number;
  readonly position: number;
  readonly round: number;
  /** The last round under the turn limit. */
  readonly lastRound: number | undefined;
  readonly limit: number | undefined;
}

export function drawHabits(prior: HabitPrior, bounds: Bounds, random: Random): Habits {
  const manner = drawManner(prior, random());
  const limit = Math.max(bounds.limit ?? drawLimit(prior, bounds, random), bounds.position);
  const reach = manner === "firm" ? 0.1 * random() : manner === "timed" ? between(random, prior.leastReach, 1.1) : 1;
  const deadline = random() < prior.sharesDeadline ? bounds.lastRound : undefined;
  const response =
    manner === "mirroring" ? between(random, 0.3, 1.2) : manner === "closing" ? between(random, -1.2, 0.4) : 0;
  return {
    manner,
    limit,
    goal: bounds.opening + Math.min(1, reach) * (limit - bounds.opening),
    exponent: manner === "timed" || manner === "firm" ? Math.exp(0.9 + 1.2 * bell(random)) : 0,
    closing: manner === "closing" ? between(random, 0.02, 0.45) : manner === "mirroring" ? 0.05 * random() ** 2 : 0,
    response,
    horizon: deadline ?? drawHorizon(prior, bounds.round, random),
    sharesDeadline: deadline !== undefined,
    give: 0.25 * random() ** 4,
    lastGive: random() < prior.yielding ? 1 : 0.4 * random() ** 3,
    whim: random() < prior.whimsical ? between(random, -0.5, 2) : undefined,
    temper: random() < prior.touchy ? between(random, 0.2, 1) : 0,
    patience: 1 + Math.floor(4 * random()),
    slight: logBetween(random, 0.002, 0.03),
    noise: logBetween(random, 0.3, 2),
  };
}

function drawManner({ timed, closing, mirroring }: HabitPrior, draw: number): Manner {
  if (draw < timed) return "timed";
  if (draw < timed + closing) return "closing";
  return draw < timed + closing + mirroring ? "mirroring" : "firm";
}

/** A limit no nearer than what they have already offered. */
function drawLimit({ limitShape: [a, b] }: HabitPrior, { opening, position }: Bounds, random: Random): number {
  const room = Math.max(1 - opening, 0.05);
  const beyond = (1 - clamp((position - opening) / room, 0, 1) ** a) ** b;
  return opening + room * (1 - (beyond * random()) ** (1 / b)) ** (1 / a);
}

/** Log-logistic, and not yet long past: the longer a talk has run, the longer it is likely to go on. */
function drawHorizon({ horizon }: HabitPrior, round: number, random: Random): number {
  const shape = 3;
  const beyond = (1 - random()) / (1 + (Math.max(round, 2) / horizon) ** shape);
  return Math.ceil(horizon * (1 / beyond - 1) ** (1 / shape));
}

/** The share of the remaining way to their goal that they cover, unprompted, from one round to a later one. */
export function paceOf(habits: Habits, from: number, to: number): number {
  if (habits.exponent === 0) return to - from === 1 ? habits.closing : 1 - (1 - habits.closing) ** (to - from);
  if (to >= habits.horizon) return 1;
  const before = from <= 0 ? 0 : (from / habits.horizon) ** habits.exponent;
  return ((Math.max(to, 0) / habits.horizon) ** habits.exponent - before) / (1 - before);
}

/** Where their next offer stands, given their pace and how much cheaper for them our offer has just become. */
export function nextPosition(habits: Habits, position: number, pace: number, ourStep: number): number {
  const way = habits.goal - position;
  if (way <= 0) return position;
  const step = pace * way + habits.response * ourStep * (habits.response < 0 ? way : 1);
  return position + clamp(step, 0, way);
}

/** The chance that they take an offer of this cost rather than counter at `next`. `blur` is our doubt about the cost. */
export function chanceOfYes(habits: Habits, cost: number, next: number, round: number, blur: number): number {
  const { limit } = habits;
  const give = round >= habits.horizon ? Math.max(habits.give, habits.lastGive) : habits.give;
  const sure = clamp(0.9 + (next + give * (limit - next) - cost) / blur, 0, 0.99);
  if (habits.whim === undefined || cost > limit) return sure;
  const odds = Math.exp(habits.whim + 8 * (limit - cost) - 4 * Math.max(0, 1 - round / habits.horizon));
  return Math.max(sure, odds / (1 + odds));
}

/** The chance that they are gone after a round in which they did not accept. */
export function chanceOfLeaving(habits: Habits, stonewalled: number, round: number): number {
  const timeUp = !habits.sharesDeadline && round >= habits.horizon ? 0.7 : 0;
  return Math.max(timeUp, stonewalled >= habits.patience ? habits.temper : habits.temper / 40);
}
