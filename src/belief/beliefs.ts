// Beliefs are whole counterparts drawn from a prior and weighed by how well each explains the record: the offers
// that it made, those that it turned down, that it has stayed, and what it said. They are a function of the view
// alone, so nothing is carried from move to move.

import { seededRandom, seedOf } from "../base/random.ts";
import { sumOf } from "../base/sum.ts";
import { priceTermOf } from "../deal/mandate.ts";
import { spaceOf } from "../deal/space.ts";
import type { Terms } from "../deal/terms.ts";
import type { View } from "../record/view.ts";
import {
  chanceOfEnough,
  chanceOfLeaving,
  chanceOfWhim,
  type Doubt,
  type Habits,
  nextPosition,
  paceOf,
} from "./habits.ts";
import type { History } from "./history.ts";
import { HABIT_DICE, HAGGLERS, habitsOf, PEOPLE, PLAYERS } from "./priors.ts";
import { type Sampling, samplePosterior, type Weighed } from "./sampler.ts";
import { countsMoney, facesTrader, isChoice, isPersonal, type Scale } from "./scales.ts";
import type { Tastes } from "./tastes.ts";
import type { Wants } from "./wants.ts";

/** One guess at who they are and where they stand. */
export interface Counterpart {
  readonly habits: Habits;
  /** Which of the guesses at their tastes it has. */
  readonly taste: number;
  /** The most costly offer that they have made, and the cheapest for them of ours. */
  readonly position: number;
  readonly ourPosition: number | undefined;
  /** For how many rounds running they have felt stonewalled. */
  readonly stonewalled: number;
}

export interface Beliefs extends Wants {
  /** Equally likely. */
  readonly counterparts: readonly Counterpart[];
  readonly doubt: Doubt;
  /** The round of their latest answer, counted from 0. */
  readonly round: number;
}

/** One round of the record, costed under one guess at their tastes. */
interface Step {
  readonly round: number;
  readonly position: number;
  readonly offered: boolean;
  readonly refused: number | undefined;
  readonly ourStep: number;
}

interface Track {
  readonly opening: number | undefined;
  readonly position: number;
  readonly ourPosition: number | undefined;
  readonly steps: readonly Step[];
}

/** A long talk is judged by its latest rounds, and by a few spread over the earlier ones. */
const ROUNDS_WEIGHED = { lone: { recent: 6, earlier: 6 }, several: { recent: 3, earlier: 4 } };
/** An offer is called final by bluffers and by those this near their limit, and this much less often by anyone else. */
const NEAR_LIMIT = 0.04;
const IDLE_FINALS = 0.2;
/** The prior chance, against any other, of a limit that is exactly what they have already offered. */
const STRETCHED = 0.005;
/** Under guessed tastes, the same wrong weights misjudge every round, so a trader's record counts for this much. */
const GUESSED_RECORD = 0.3;
const NO_DOUBT: Doubt = { width: 0.004, bias: -0.0016 };
/** Where costs are guessed: the weight of their newest offer, the scatter about their path, and an offer's pull on it. */
const TRACK = { smoothing: 0.5, spread: 0.025, gain: 0.3 };
const NO_TRACK: Track = { opening: undefined, position: 0, ourPosition: undefined, steps: [] };

/** How they behave, given what they want. */
export function beliefsOf(
  view: View,
  history: History,
  { scales, tastes }: Wants,
  effort: Sampling,
  learn = true,
): Beliefs {
  const isLone = scales.length === 1;
  const isHaggle = priceTermOf(view.mandate) !== undefined || isLone;
  const prior = isPersonal(view.mandate) ? PEOPLE : isHaggle ? HAGGLERS : PLAYERS;
  const doubt = tastes.count === 1 ? NO_DOUBT : prior.doubt;
  const round = Math.floor((history.rounds.at(-1)?.turn ?? -1) / 2);
  // Their last turn is the last or the one before, whichever is not ours.
  const { maxTurns } = view;
  const lastRound = maxTurns && Math.floor((maxTurns - 1 - (Math.abs(maxTurns - view.table.turnCount) % 2)) / 2);
  const tracks = tracksOf(history, tastes, ROUNDS_WEIGHED[isLone ? "lone" : "several"]);
  const isCalledFinal = learn && callsFinal(history, tracks[0]);
  const isRanged = isLone && scales.every((scale) => !isChoice(scale) && scale.isRanged);
  const mayBePrecise = isLone && !isPersonal(view.mandate);
  const ourLimit = isLone || countsMoney(view.mandate) ? undefined : ourLimitOf(view, scales);
  const trust = tastes.count > 1 && facesTrader(view.mandate) ? GUESSED_RECORD : 1;

  const explain = (dice: readonly number[]): Weighed<Counterpart> => {
    const taste = Math.floor((dice[HABIT_DICE] ?? 0) * tastes.count);
    const track = tracks[taste] ?? NO_TRACK;
    const { opening, ourPosition } = track;
    const { habits, start, isStretched } = habitsOf(prior, dice, {
      opening,
      position: track.position,
      round,
      lastRound,
      limit: tastes.limit,
      ourLimit,
      isRanged,
      isExact: isLone,
      mayBePrecise,
    });
    const { likelihood, stonewalled } = weigh(habits, track, doubt, isLone);
    const position = Math.max(track.position, start);
    const rings = !isCalledFinal || habits.manner === "bluffing" || habits.limit - position < NEAR_LIMIT;
    return {
      item: { habits, taste, position, ourPosition, stonewalled },
      likelihood: learn ? likelihood ** trust * (isStretched ? STRETCHED : 1) * (rings ? 1 : IDLE_FINALS) : 1,
    };
  };
  const random = seededRandom(seedOf("habits", view.seed ?? 0));
  // Offers of one term are exact evidence, which few blind draws fit.
  const counterparts = samplePosterior(
    explain,
    HABIT_DICE + 1,
    { ...effort, refinements: isLone ? effort.refinements : 0 },
    random,
  );
  return { scales, tastes, doubt, round, counterparts };
}

/** How much of our own stake we could give up before no deal is better. */
function ourLimitOf({ mandate, context }: View, scales: readonly Scale[]): number | undefined {
  if (mandate.walkAway === undefined) return undefined;
  const { best, reservation } = spaceOf(mandate, context);
  return (best - reservation) / (sumOf(scales.map(({ stake }) => stake)) || 1);
}

/** Whether they have called their position final. Anyone who has moved since an earlier such claim is not believed. */
function callsFinal({ claims, rounds }: History, track: Track | undefined): boolean {
  const claim = claims.find(({ kind }) => kind === "limit");
  if (!claim || !track) return false;
  const since = Math.floor((rounds[claim.rounds - 1]?.turn ?? 0) / 2);
  return track.steps.every(({ round, position }) => round < since || position >= track.position - 1e-9);
}

function tracksOf(
  { rounds, ourOffers }: History,
  tastes: Tastes,
  { recent, earlier }: { recent: number; earlier: number },
): Track[] {
  const costsOf = (terms: Terms | undefined): number[] | undefined => terms && tastes.costsOf(terms);
  const costed = rounds.map(({ turn, ours, theirs }) => ({ turn, ours: costsOf(ours), theirs: costsOf(theirs) }));
  const latest = costsOf(ourOffers.at(-1));
  const stride = Math.ceil((rounds.length - recent) / earlier);
  return Array.from({ length: tastes.count }, (_, taste): Track => {
    const steps: Step[] = [];
    let opening: number | undefined;
    let ourPosition: number | undefined;
    let position = 0;
    let level = 0;
    let ourStep = 0;
    for (const [index, { turn, ours, theirs }] of costed.entries()) {
      const refused = ours?.[taste];
      if (refused !== undefined) {
        // An opening is neither a concession nor a refusal to make one.
        ourStep = ourPosition === undefined ? Number.NaN : (ourStep || 0) + Math.max(0, ourPosition - refused);
        ourPosition = Math.min(ourPosition ?? refused, refused);
      }
      const isOpening = opening === undefined;
      opening ??= theirs?.[taste];
      // A guessed cost is noisy, and the highest of many would overstate how far they have come.
      level += (isOpening || tastes.count === 1 ? 1 : TRACK.smoothing) * ((theirs?.[taste] ?? level) - level);
      position = Math.max(position, level);
      if (!isOpening && index < costed.length - recent && index % stride !== 0) continue;
      const offered = !isOpening && theirs !== undefined;
      steps.push({
        round: Math.floor(turn / 2),
        position,
        offered,
        refused,
        ourStep: refused === undefined ? Number.NaN : ourStep,
      });
      ourStep = 0;
    }
    return { opening, position, ourPosition: ourPosition ?? latest?.[taste], steps };
  });
}

/** How likely the record is under these habits, and the mood that it has left them in. */
function weigh(
  habits: Habits,
  track: Track,
  doubt: Doubt,
  isExact: boolean,
): { likelihood: number; stonewalled: number } {
  let likelihood = 1;
  let stonewalled = 0;
  let expected = track.opening ?? 0;
  let before = 0;
  for (const { round, position, offered, refused, ourStep } of track.steps) {
    if (offered) {
      const next = nextPosition(habits, expected, paceOf(habits, before, Math.max(round, before + 1)), ourStep || 0);
      const spread =
        habits.noise *
        ((isExact ? 0.004 + 0.02 * Math.max(0, habits.goal - expected) : TRACK.spread) + 0.25 * (next - expected));
      const miss = (position - next) / spread;
      // Student's t with three degrees of freedom: one odd offer must not rule a counterpart out.
      likelihood *= 0.03 / spread / (1 + (miss * miss) / 3) ** 2;
      // Offers of several terms come in lumps, so they only nudge the expected path.
      expected = isExact ? position : next + TRACK.gain * (position - next);
    }
    if (refused !== undefined)
      likelihood *=
        1 - Math.max(chanceOfEnough(habits, refused, position, round, doubt), chanceOfWhim(habits, refused, round));
    if (!Number.isNaN(ourStep)) stonewalled = ourStep < habits.slight ? stonewalled + 1 : 0;
    likelihood *= 1 - chanceOfLeaving(habits, stonewalled, round);
    before = round;
  }
  return { likelihood, stonewalled };
}
