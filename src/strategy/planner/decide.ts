// Dual-process planning, after He and others, "Planning Like Human" (arXiv 2406.05374): the fast policy moves when it
// is sure, and a search with a larger sample of counterparts takes over when it is not.

import { type Beliefs, beliefsOf } from "../../belief/beliefs.ts";
import type { Sampling } from "../../belief/sampler.ts";
import { wantsOf } from "../../belief/wants.ts";
import { type Menu, menuOf } from "./menu.ts";
import { fastPlans, type Valued } from "./policy.ts";
import { simulatorOf } from "./rollout.ts";
import { refineFirst, searchPlans } from "./search.ts";
import type { Situation } from "./situation.ts";

export type Search = "when-unsure" | "always" | "never";

export interface Decision {
  readonly beliefs: Beliefs;
  readonly menu: Menu;
  /** The best way to go on. Undefined if there is nothing to offer. */
  readonly best: Valued | undefined;
  /** Taking their standing offer is at least as good. */
  readonly shouldAccept: boolean;
}

/** One term gives exact evidence, which takes more samples to fit and repays them. A person's offers are too loose for that. */
const EFFORT: Readonly<Record<"several" | "oneTerm" | "person", Readonly<Record<"fast" | "slow", Sampling>>>> = {
  several: { fast: { draws: 96, kept: 32, refinements: 0 }, slow: { draws: 1200, kept: 192, refinements: 0 } },
  oneTerm: { fast: { draws: 320, kept: 80, refinements: 3 }, slow: { draws: 1200, kept: 192, refinements: 5 } },
  person: { fast: { draws: 160, kept: 32, refinements: 0 }, slow: { draws: 320, kept: 48, refinements: 0 } },
};
const RIVAL_GUESSES = 5;
/** The fast policy is unsure when a move of another kind comes within this share of the stake of its best. */
const SURE_MARGIN = 0.004;
/** Offers further apart than this share of the stake are moves of different kinds. */
const OTHER_KIND = 0.15;

/** A concession cannot be taken back, so one of this share of the stake is not made on a rough guess at their tastes. */
const RASH_STEP = 0.05;
/** A person does not send another message for less than this share of the stake. */
const CRUMB = 0.03;
const EARLY_OFFERS = 4;

export function decide(situation: Situation, search: Search, learn: boolean): Decision {
  const { view, history, clock, standing, space } = situation;
  const crumb = (situation.isPersonal ? CRUMB : 1e-9) * (space.best - space.reservation);
  // A first figure is seldom the last, and nor is one from someone who is still moving early in the talk.
  const mustCounter =
    situation.isPersonal &&
    clock.offersLeft > 1 &&
    history.ourOffers.length < (situation.theyMoved || history.rounds.length === 1 ? EARLY_OFFERS : 1);
  const isLone = Object.keys(view.mandate.terms).length === 1;
  const think = (isSlow: boolean) => {
    const wants = wantsOf(view, history, learn ? (isSlow ? "all" : "rough") : "none");
    const effort = EFFORT[situation.isPersonal ? "person" : isLone ? "oneTerm" : "several"][isSlow ? "slow" : "fast"];
    const beliefs = beliefsOf(view, history, wants, effort, learn);
    const menu = menuOf(situation, beliefs, isSlow ? RIVAL_GUESSES : 0);
    const simulator = simulatorOf(situation, beliefs, menu);
    const accepting = standing ? simulator.valueNow(standing.worth) : -Infinity;
    const conclude = (best: Valued | undefined): Decision => {
      const offered = best?.plan[0]?.worth ?? -Infinity;
      const shouldAccept =
        standing !== undefined &&
        !(mustCounter && offered > standing.worth + crumb) &&
        (accepting >= (best?.value ?? 0) - 1e-9 || standing.worth >= offered - crumb);
      return { beliefs, menu, best, shouldAccept };
    };
    return {
      menu,
      simulator,
      accepting,
      conclude,
      plans: fastPlans(menu.rungs, clock.stages, simulator, situation.inMoney && situation.ourLast !== undefined),
    };
  };

  // The last offers cannot be mended later, so they always get the search.
  if (search === "never" || (search === "when-unsure" && clock.offersLeft > (isLone ? 1 : 2))) {
    const { menu, plans, accepting, conclude } = think(false);
    const [best] = plans;
    const far = OTHER_KIND * (space.best - space.reservation);
    const other = plans.find(({ plan }) => Math.abs((plan[0]?.worth ?? 0) - (best?.plan[0]?.worth ?? 0)) > far);
    // Manners leave a person's offer little to search for, so only the choice of accepting is worth the time.
    const rival = situation.isPersonal ? undefined : other;
    const margin = Math.min(Math.abs((best?.value ?? 0) - accepting), (best?.value ?? 0) - (rival?.value ?? -Infinity));
    const step = (menu.rungs[0]?.worth ?? 0) - (best?.plan[0]?.worth ?? 0);
    const isRash = !isLone && !situation.isPersonal && step > RASH_STEP * (space.best - space.reservation);
    if (search === "never" || (margin >= SURE_MARGIN && !isRash)) return conclude(best);
  }
  const { menu, simulator, plans, conclude } = think(true);
  const best = searchPlans(menu, plans, simulator);
  return conclude(best && refineFirst(menu, best, simulator, clock.offersLeft === 1 ? Infinity : 24));
}
