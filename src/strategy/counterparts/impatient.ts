import { aimingAt, compose } from "../parts/compose.ts";
import { roomLeft } from "../parts/concession.ts";
import { levelAtMargin, type Situation, trait } from "../parts/situation.ts";
import { trailOf } from "../parts/trail.ts";
import type { Strategy } from "../strategy.ts";

/**
 * Concedes steadily, and ends the talk when the other side stops moving or its own hidden deadline comes. Stonewalled,
 * it leaves rather than take a crumb, as people do in ultimatum games (Güth, Schmittberger and Schwarze, 1982).
 * `patience` is the number of offers in a row without progress that ends it; the default is 2 to 4, drawn.
 */
export function impatient({ patience }: { readonly patience?: number } = {}): Strategy {
  const opening = (situation: Situation): number => levelAtMargin(situation, trait(situation, "opening", 0.25, 0.5));
  const isOutOfTime = (situation: Situation): boolean => situation.time >= trait(situation, "deadline", 0.5, 1);
  const isStonewalled = (situation: Situation): boolean =>
    (trailOf(situation).theirs?.stalls ?? 0) >= (patience ?? Math.floor(trait(situation, "patience", 2, 5)));
  return compose({
    bid: aimingAt((situation) => opening(situation) * roomLeft(situation.time, trait(situation, "pace", 0.7, 1.5))),
    settles: (situation, theirs) =>
      isStonewalled(situation)
        ? theirs.level >= opening(situation) * trait(situation, "pride", 0.25, 0.5)
        : isOutOfTime(situation),
    leaves: (situation) => isStonewalled(situation) || isOutOfTime(situation),
  });
}
