import { aimingAt, compose } from "../parts/compose.ts";
import { levelAtMargin, type Situation, trait } from "../parts/situation.ts";
import type { Strategy } from "../strategy.ts";

/**
 * Moves a little, calls an offer final while it still has room, holds it, and gives way if the other side waits: a
 * commitment that is only claimed (Schelling, "An Essay on Bargaining", 1956). The timing is drawn for each game.
 */
export function bluffer(): Strategy {
  const bluffStart = (situation: Situation): number => trait(situation, "bluff", 0.15, 0.35);
  const bluffEnd = (situation: Situation): number => trait(situation, "nerve", 0.55, 0.85);
  return compose({
    bid: aimingAt((situation) => {
      const { time } = situation;
      const opening = levelAtMargin(situation, trait(situation, "opening", 0.3, 0.55));
      const final = opening * trait(situation, "final", 0.55, 0.8);
      const [start, end] = [bluffStart(situation), bluffEnd(situation)];
      if (time < start) return opening + ((final - opening) * time) / start;
      return time < end ? final : (final * (1 - time)) / (1 - end);
    }),
    remarks: (situation) =>
      situation.time >= bluffStart(situation) && situation.time < bluffEnd(situation)
        ? { says: "That is my final offer." }
        : undefined,
  });
}
