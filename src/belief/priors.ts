// What is expected of a counterpart before they have done anything: a few kinds, each with traits that go together.

import type { Doubt, Habits, Manner } from "./habits.ts";

type Span = readonly [low: number, high: number];

/** Spans are the ranges of the traits in `Habits`. The plain numbers are chances. */
interface Kind {
  readonly manner: Manner;
  readonly share: number;
  readonly exponent?: Span;
  readonly closing?: Span;
  readonly response?: Span;
  /** How much of the way to their limit their own offers ever cover. */
  readonly reach?: Span;
  /** How far from their limit they mostly open, as a share of a range that both sides know. */
  readonly margin?: Span;
  /** They have a deadline of their own, take anything within their limit at the end, accept on a whim, have a temper. */
  readonly hurried: number;
  readonly yielding: number;
  readonly whimsical: number;
  readonly touchy: number;
}

export interface Prior {
  readonly kinds: readonly Kind[];
  /** The shape of a Kumaraswamy law for their limit, between their opening and our best. */
  readonly limitShape: Span;
  /** How far from their best they may open. */
  readonly opening: number;
  /** The median number of rounds that a talk lasts when no turn limit says. */
  readonly horizon: number;
  /** The most by which they accept an offer short of their own next one, as a share of the way to their limit. */
  readonly give: number;
  readonly lastGive: number;
  readonly doubt: Doubt;
}

/** People haggling over money: they leave when stonewalled, and need not play to the last turn. */
// biome-ignore format: one kind a line reads as a table
export const HAGGLERS: Prior = {
  kinds: [
    { manner: "closing", share: 0.38, closing: [0, 0.45], response: [-3, 0.2], margin: [0.25, 0.35], hurried: 0.03, yielding: 0.1, whimsical: 0.9, touchy: 0.04 },
    { manner: "timed", share: 0.28, exponent: [0.6, 1.6], reach: [0.45, 1.1], margin: [0.22, 0.5], hurried: 0.85, yielding: 0.85, whimsical: 0.1, touchy: 0.9 },
    { manner: "timed", share: 0.08, exponent: [0.4, 12], reach: [0.8, 1.2], hurried: 0.1, yielding: 0.8, whimsical: 0.1, touchy: 0.1 },
    { manner: "bluffing", share: 0.13, exponent: [1, 1], margin: [0.25, 0.55], hurried: 0.05, yielding: 0.9, whimsical: 0.1, touchy: 0.05 },
    { manner: "mirroring", share: 0.08, closing: [0, 0.04], response: [0.4, 1.3], margin: [0.22, 0.5], hurried: 0.1, yielding: 0.6, whimsical: 0.1, touchy: 0.3 },
    { manner: "firm", share: 0.05, exponent: [1, 1], reach: [0, 0.02], hurried: 0.2, yielding: 0.5, whimsical: 0.1, touchy: 0.2 },
  ],
  limitShape: [1.6, 2.2],
  opening: 0.4,
  horizon: 9,
  give: 0.15,
  lastGive: 0.4,
  doubt: { width: 0.25, bias: 0.02 },
};

/** Outside studies a first figure is often near the last, as an advertised price is. */
export const PEOPLE: Prior = { ...HAGGLERS, limitShape: [1.1, 1.8] };

/** Players of a game for points, who have nowhere else to go. */
// biome-ignore format: one kind a line reads as a table
export const PLAYERS: Prior = {
  kinds: [
    { manner: "timed", share: 0.6, exponent: [0.3, 20], reach: [0.15, 1.1], hurried: 0.02, yielding: 0.2, whimsical: 0.03, touchy: 0.03 },
    { manner: "closing", share: 0.05, closing: [0, 0.45], response: [-2, 0.2], hurried: 0.1, yielding: 0.2, whimsical: 0.6, touchy: 0.3 },
    { manner: "mirroring", share: 0.15, closing: [0, 0.02], response: [0.15, 0.9], hurried: 0.02, yielding: 0.05, whimsical: 0.03, touchy: 0.03 },
    { manner: "firm", share: 0.2, exponent: [1, 10], reach: [0, 0.15], hurried: 0.02, yielding: 0.08, whimsical: 0.03, touchy: 0.03 },
  ],
  limitShape: [2.5, 1.2],
  opening: 0.05,
  horizon: 14,
  give: 0.4,
  lastGive: 0.2,
  doubt: { width: 0.4, bias: 0.03 },
};

/** What the record already settles. */
export interface Bounds {
  /** Undefined until they have made an offer. */
  readonly opening: number | undefined;
  readonly position: number;
  readonly round: number;
  /** The round of their last turn under the turn limit. */
  readonly lastRound: number | undefined;
  readonly limit: number | undefined;
  /** In a game for points, the most that we could give up ourselves. Theirs is often much the same. */
  readonly ourLimit: number | undefined;
  readonly isRanged: boolean;
  /** Their offers' costs to them are known exactly. */
  readonly isExact: boolean;
  /** They may be a program that follows a rule to the digit. */
  readonly mayBePrecise: boolean;
}

/** How many uniform numbers make up one set of habits. */
export const HABIT_DICE = 15;
/** The chance that a kind with a usual margin keeps to it. */
const USUAL_MARGIN = 0.75;
const LIKE_OURS = 0.08;
const NOISE = { program: [0.1, 2], loose: [0.7, 2.5] } as const;

/**
 * The habits that these uniform numbers stand for, and where they open. `isStretched` says that their limit had to be
 * moved out to what they have already offered.
 */
export function habitsOf(
  prior: Prior,
  dice: readonly number[],
  bounds: Bounds,
): { habits: Habits; start: number; isStretched: boolean } {
  let next = 0;
  const roll = (): number => dice[next++] ?? 0;
  const kind = kindAt(prior, roll());
  const openingDie = roll();
  const start = bounds.opening ?? Math.min(bounds.limit ?? 1, prior.opening * openingDie);
  const drawnLimit = limitAt(prior, bounds, kind, start, roll());
  const limit = Math.max(bounds.limit ?? drawnLimit, bounds.position);
  const [pace, shape, reach] = [roll(), roll(), roll()];
  const isHurried = roll() < kind.hurried;
  const deadline = isHurried ? undefined : bounds.lastRound;
  const horizonDie = roll();
  // When nobody has told us the end, it falls on their turn only half the time.
  const yielding = kind.yielding * (bounds.lastRound === undefined && !isHurried ? 0.5 : 1);
  const [lastDie, whimDie, temperDie] = [roll(), roll(), roll()];
  const habits: Habits = {
    manner: kind.manner,
    limit,
    goal: start + Math.min(1, within(kind.reach, reach, 1)) * (limit - start),
    exponent: kind.exponent ? logWithin(kind.exponent, pace) : 0,
    pause:
      kind.manner === "bluffing"
        ? { from: 0.05 + 0.4 * pace, to: 0.5 + 0.49 * reach, covered: 0.1 + 0.5 * shape }
        : undefined,
    closing: within(kind.closing, pace, 0),
    response: within(kind.response, shape, 0),
    horizon: deadline ?? horizonAt(prior, bounds, isHurried, horizonDie),
    sharesDeadline: deadline !== undefined,
    give: prior.give * fourth(roll()),
    lastGive: lastDie < yielding ? 1 : prior.lastGive * fourth((lastDie - yielding) / (1 - yielding)),
    // Those who concede fast are eager to accept too.
    whim: whimDie < kind.whimsical ? pace + (1.2 * whimDie) / kind.whimsical - 0.1 : undefined,
    temper: temperDie < kind.touchy ? Math.min(1, 0.3 + temperDie / kind.touchy) : 0,
    patience: 1 + Math.floor(0.5 + 3.5 * roll()),
    slight: 0.0005 + 0.025 * fourth(roll()),
    noise: logWithin(bounds.mayBePrecise ? NOISE.program : NOISE.loose, roll()),
  };
  return { habits, start, isStretched: bounds.isExact && bounds.limit === undefined && drawnLimit < bounds.position };
}

function kindAt({ kinds }: Prior, die: number): Kind {
  let left = die;
  for (const kind of kinds) {
    left -= kind.share;
    if (left < 0 || kind === kinds.at(-1)) return kind;
  }
  throw new Error("A prior needs at least one kind of counterpart.");
}

function limitAt({ limitShape: [a, b] }: Prior, bounds: Bounds, kind: Kind, start: number, die: number): number {
  const margin = bounds.isRanged && start > 0 ? kind.margin : undefined;
  if (margin && die < USUAL_MARGIN) return Math.min(1, start + within(margin, die / USUAL_MARGIN, 0));
  const { ourLimit } = bounds;
  if (ourLimit !== undefined && die < USUAL_MARGIN) return ourLimit + LIKE_OURS * (2 * (die / USUAL_MARGIN) - 1.2);
  const rank = margin || ourLimit !== undefined ? (die - USUAL_MARGIN) / (1 - USUAL_MARGIN) : die;
  // Where costs are guessed, how far they have come says little of how far they can go, so the law starts from there.
  const from = bounds.isExact ? start : Math.max(start, bounds.position);
  return from + Math.max(1 - from, 0.05) * (1 - (1 - rank) ** (1 / b)) ** (1 / a);
}

/** Log-logistic, and not yet long past: the longer a talk has run, the longer it is likely to go on. */
function horizonAt({ horizon }: Prior, { round, lastRound }: Bounds, isHurried: boolean, die: number): number {
  if (isHurried && lastRound !== undefined) return Math.max(1, Math.ceil(lastRound * (0.4 + 0.6 * die)));
  const median = isHurried ? 0.8 * horizon : horizon;
  const beyond = (1 - die) / (1 + fourth(Math.max(round, 2) / median));
  return Math.ceil(median * Math.sqrt(Math.sqrt(1 / beyond - 1)));
}

function within(span: Span | undefined, die: number, otherwise: number): number {
  return span ? span[0] + (span[1] - span[0]) * die : otherwise;
}

function logWithin([low, high]: Span, die: number): number {
  return low === high ? low : low * Math.exp(die * Math.log(high / low));
}

function fourth(value: number): number {
  return value * value * value * value;
}
