// The fast policy: a few dozen smooth concession paths, of which the best is followed for one step.

import type { Stage } from "./clock.ts";
import type { Candidate } from "./menu.ts";
import type { Plan, Prospect, Simulator } from "./rollout.ts";

export interface Valued extends Prospect {
  readonly plan: Plan;
}

/** Shares of the way from our position to the lowest rung, and the curve between them. */
interface Path {
  readonly start: number;
  readonly end: number;
  /** By each time it has covered `time ** exponent` of the way: early, evenly, late, or only with the last offer. */
  readonly exponent: number;
  /** Every offer is at least one rung below the one before. */
  readonly creeps: boolean;
}

const STARTS = [0, 0.06, 0.15, 0.3, 0.45, 0.6, 0.8];
const ENDS = [0, 0.15, 0.3, 0.45, 0.6, 0.8, 1];
const EXPONENTS = [0.5, 1, 3, Infinity];

/** The paths tried, best first. Each setting is improved in turn, from a path that holds and then gives half. */
export function fastPlans(
  rungs: readonly Candidate[],
  stages: readonly Stage[],
  simulator: Simulator,
  creeps: boolean,
): Valued[] {
  const [top, bottom, first, last] = [rungs[0], rungs.at(-1), stages[0], stages.at(-1)];
  if (!top || !bottom || !first || !last) return [];
  const tried = new Map<string, Valued>();
  let best: Path = { start: 0, end: 0.45, exponent: 3, creeps };
  let bestValue = -Infinity;
  const attempt = (change: Partial<Path>): void => {
    const path = { ...best, ...change };
    const end = Math.max(path.start, path.end);
    let previous = 0;
    const steps = stages.map(({ round }) => {
      const time = (round - first.round) / (last.round - first.round);
      const share = round === last.round ? end : path.start + (end - path.start) * time ** path.exponent;
      const rung = nearestRung(rungs, top.worth - share * (top.worth - bottom.worth));
      previous = Math.min(Math.max(rung, previous + (path.creeps ? 1 : 0)), rungs.length - 1);
      return previous;
    });
    if (tried.has(steps.join())) return;
    const plan = steps.map((rung) => rungs[rung] ?? top);
    const prospect = simulator.play(plan);
    tried.set(steps.join(), { ...prospect, plan });
    if (prospect.value > bestValue + 1e-9) [best, bestValue] = [path, prospect.value];
  };
  for (const end of ENDS) attempt({ end });
  for (const start of STARTS) attempt({ start });
  for (const exponent of EXPONENTS) attempt({ exponent });
  attempt({ creeps: !creeps });
  for (const nudge of [0.08, 0.03]) {
    const { start, end } = best;
    for (const shift of [-nudge, nudge]) attempt({ end: end + shift });
    for (const shift of [-nudge, nudge]) attempt({ start: Math.max(0, start + shift) });
  }
  return [...tried.values()].sort((a, b) => (Math.abs(b.value - a.value) > 1e-9 ? b.value - a.value : 0));
}

function nearestRung(rungs: readonly Candidate[], worth: number): number {
  const below = rungs.findIndex((rung) => rung.worth <= worth);
  if (below <= 0) return below === 0 ? 0 : rungs.length - 1;
  return worth - (rungs[below]?.worth ?? 0) < (rungs[below - 1]?.worth ?? 0) - worth ? below : below - 1;
}
