import { aimingAt, compose } from "../parts/compose.ts";
import { levelAtMargin, type Situation, trait } from "../parts/situation.ts";
import { trailOf } from "../parts/trail.ts";
import type { Strategy } from "../strategy.ts";

const GOODWILL = 0.05;

/**
 * Answers a concession with one of about the same size, and none with none (Esser and Komorita, "Reciprocity and
 * Concession Making in Bargaining", 1975). At the end it takes what is left, unless the other side has hardly moved.
 * `ratio` is what it gives for each unit that it gets; the default is 0.7 to 1.3, drawn.
 */
export function reciprocator({ ratio }: { readonly ratio?: number } = {}): Strategy {
  const opening = (situation: Situation): number => levelAtMargin(situation, trait(situation, "opening", 0.25, 0.5));
  const received = (situation: Situation): number => {
    const { theirs } = trailOf(situation);
    return theirs ? theirs.best.level - theirs.first.level : 0;
  };
  return compose({
    bid: aimingAt((situation) => {
      if (situation.view.table.turnCount < 2) return opening(situation);
      const returned = received(situation) * (ratio ?? trait(situation, "ratio", 0.7, 1.3));
      // However far they come from a wild opening, it keeps part of its margin until late.
      const kept = (opening(situation) * (1 - situation.time)) / 2;
      return Math.max(kept, opening(situation) * (1 - GOODWILL) - returned);
    }),
    settles: (situation, theirs) =>
      situation.isLastTurn && Math.max(theirs.level, received(situation)) >= opening(situation) / 4,
  });
}
