// Dual-process planning, after He and others, "Planning Like Human" (arXiv 2406.05374): the fast policy moves when it
// is sure, and a search with a larger sample of counterparts takes over when it is not.

import { type Beliefs, beliefsOf, type Effort, tastesOf } from "../../belief/beliefs.ts";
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

const FAST: Effort = { draws: 400, kept: 48 };
const SLOW: Effort = { draws: 1600, kept: 192 };
/** The fast policy is unsure when a move of another kind comes within this share of the stake of its best. */
const SURE_MARGIN = 0.004;
/** Offers further apart than this share of the stake are moves of different kinds. */
const OTHER_KIND = 0.15;

/** A person does not send another message for less than this share of the stake. */
const CRUMB = 0.03;

export function decide(situation: Situation, search: Search, learn: boolean): Decision {
  const { view, history, clock, standing, space } = situation;
  const wants = tastesOf(view, history, learn);
  const crumb = (situation.isPersonal ? CRUMB : 1e-9) * (space.best - space.reservation);
  const think = (effort: Effort) => {
    const beliefs = beliefsOf(
      view,
      history,
      wants,
      wants.scales.length === 1 && effort === FAST ? { draws: 400, kept: 96 } : effort,
      learn,
    );
    const menu = menuOf(situation, beliefs, effort === SLOW ? 6 : 0);
    const simulator = simulatorOf(situation, beliefs, menu);
    const accepting = standing ? simulator.valueNow(standing.worth) : -Infinity;
    const conclude = (best: Valued | undefined): Decision => {
      const offered = best?.plan[0]?.worth ?? -Infinity;
      const shouldAccept =
        standing !== undefined && (accepting >= (best?.value ?? 0) - 1e-9 || standing.worth >= offered - crumb);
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
  if (search === "never" || (search === "when-unsure" && clock.offersLeft > 1)) {
    const { plans, accepting, conclude } = think(FAST);
    const [best] = plans;
    const far = OTHER_KIND * (space.best - space.reservation);
    const other = plans.find(({ plan }) => Math.abs((plan[0]?.worth ?? 0) - (best?.plan[0]?.worth ?? 0)) > far);
    const margin = Math.min(Math.abs((best?.value ?? 0) - accepting), (best?.value ?? 0) - (other?.value ?? -Infinity));
    if (search === "never" || margin >= SURE_MARGIN) return conclude(best);
  }
  const { menu, simulator, plans, conclude } = think(SLOW);
  const best = searchPlans(menu, plans, simulator);
  return conclude(best && refineFirst(menu, best, simulator, clock.offersLeft === 1 ? Infinity : 24));
}
