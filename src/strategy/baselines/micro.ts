import { compose } from "../parts/compose.ts";
import { trailOf } from "../parts/trail.ts";
import type { Strategy } from "../strategy.ts";

/**
 * MiCRO: goes down its own ranking of the deals, one new offer for each new offer of theirs (de Jonge, "An Analysis of
 * the Linear Bilateral ANAC Domains Using the MiCRO Benchmark Strategy", IJCAI 2022). Where the paper repeats an earlier
 * offer at random, this repeats the latest. It pays no heed to the clock.
 */
export function micro(): Strategy {
  return compose({
    bid: (situation) => {
      const { ours, theirs } = trailOf(situation);
      const made = ours?.distinct ?? 0;
      return situation.ladder.ranked(made <= (theirs?.distinct ?? 0) ? made : made - 1);
    },
    settles: () => false,
  });
}
