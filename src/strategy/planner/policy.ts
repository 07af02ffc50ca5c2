// The fast policy: a few dozen smooth concession paths, of which the best is followed for one step.

import type { Stage } from "./clock.ts";
import type { Candidate } from "./menu.ts";
import type { Plan, Prospect, Simulator } from "./rollout.ts";

export interface Valued extends Prospect {
  readonly plan: Plan;
}

/** A path covers `time ** exponent` of the way to its end: at once, evenly, late, or only with the last offer. */
const EXPONENTS = [Infinity, 3, 1, 0.4, 0];
/** Where a path may end, as shares of the way from our position to the lowest rung. */
const ENDS = [0.12, 0.3, 0.5, 0.75, 1];

/** The paths tried, best first. Of two that are equally good, the firmer comes first. */
export function fastPlans(rungs: readonly Candidate[], stages: readonly Stage[], simulator: Simulator): Valued[] {
  const [top, bottom] = [rungs[0], rungs.at(-1)];
  if (!top || !bottom) return [];
  const rounds = stages.reduce((sum, { length }) => sum + length, 0);
  const before = (stages[0]?.round ?? 0) - 1;
  const tried = new Map<string, Valued & { readonly end: number; readonly exponent: number }>();
  const attempt = (end: number, exponent: number): void => {
    const path = stages.map(({ round }) => {
      const time = (round - before) / rounds;
      return nearestRung(rungs, top.worth - end * (time === 1 ? 1 : time ** exponent) * (top.worth - bottom.worth));
    });
    const key = path.join();
    if (tried.has(key)) return;
    const plan = path.map((rung) => rungs[rung] ?? top);
    tried.set(key, { ...simulator.play(plan), plan, end, exponent });
  };
  const ranked = () => [...tried.values()].sort((a, b) => (Math.abs(b.value - a.value) > 1e-9 ? b.value - a.value : 0));
  attempt(0, 0);
  for (const exponent of EXPONENTS) for (const end of ENDS) attempt(end, exponent);
  for (const nudge of [0.1, 0.04]) {
    const { end = 0, exponent = 0 } = ranked()[0] ?? {};
    for (const shift of [-nudge, nudge]) attempt(end + shift, exponent);
  }
  return ranked();
}

function nearestRung(rungs: readonly Candidate[], worth: number): number {
  const below = rungs.findIndex((rung) => rung.worth <= worth);
  if (below <= 0) return below === 0 ? 0 : rungs.length - 1;
  return worth - (rungs[below]?.worth ?? 0) < (rungs[below - 1]?.worth ?? 0) - worth ? below : below - 1;
}
