import { aimingAt, compose } from "../parts/compose.ts";
import { trailOf } from "../parts/trail.ts";
import type { Strategy } from "../strategy.ts";

/**
 * Gives up as much as the other side has given, measured in its own worth: absolute tit-for-tat (Faratin, Sierra and
 * Jennings, 1998). Its second offer adds `goodwill`, without which two of them would never move.
 */
export function titForTat({ goodwill = 0.05 } = {}): Strategy {
  return compose({
    bid: aimingAt((situation) => {
      const { ours, theirs } = trailOf(situation);
      if (!ours) return 1;
      const given = theirs ? theirs.best.level - theirs.first.level : 0;
      return Math.min(ours.last.level, 1 - goodwill - given);
    }),
  });
}
