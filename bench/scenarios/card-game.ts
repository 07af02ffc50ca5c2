// The reference game of Collaborative Rational Speech Acts. Each of six cards has a letter and a digit; one player
// sees the letters, the other the digits, and they take turns to name a position until both know where A1 is.

import { pick, seededRandom } from "../../src/base/random.ts";
import { beliefAfter, likeliestIndex, type SpeechModel, speechModel, type World } from "../../src/belief/crsa.ts";

const CARDS = 6;
const POSITIONS = [...Array(CARDS).keys()];
/** A hand has a bit set for each position that shows A, or 1. */
const HANDS = [...Array(2 ** CARDS).keys()];

/** Every layout with at most one A1. The target is its position, or `CARDS` for none. The game is symmetric. */
export const LAYOUTS: readonly World[] = HANDS.flatMap((speaker) =>
  HANDS.flatMap((listener) => {
    const matches = POSITIONS.filter((position) => speaker & listener & (1 << position));
    return matches.length > 1 ? [] : [{ speaker, listener, target: matches[0] ?? CARDS, chance: 1 }];
  }),
);

const LEXICON = POSITIONS.map((position) => HANDS.map((hand) => hand === 0 || (hand & (1 << position)) !== 0));

/** For each turn, the share of games in which the listener's likeliest target was the true one. */
export function listenerAccuracy(games: number, turns: number, seed: number): number[] {
  const random = seededRandom(seed);
  // The model depends only on what has been said, so games that start alike share it.
  const models = new Map<string, SpeechModel>();
  const hits = new Array<number>(turns).fill(0);
  for (let game = 0; game < games; game++) {
    let { speaker, listener, target } = pick(random, LAYOUTS);
    let speakerBelief = HANDS.map(() => 1);
    let listenerBelief = speakerBelief;
    let said = "";
    for (let turn = 0; turn < turns; turn++) {
      const model =
        models.get(said) ?? speechModel({ worlds: LAYOUTS, lexicon: LEXICON, speakerBelief, listenerBelief });
      models.set(said, model);
      // Many positions are equally good, and the speaker picks among them by chance.
      const utterance = likeliestIndex(model.speak(speaker).map((chance) => chance + 1e-9 * random()));
      if (likeliestIndex(model.listen(utterance, listener)) === target) hits[turn] = (hits[turn] ?? 0) + 1;
      said += utterance;
      [speakerBelief, listenerBelief] = [listenerBelief, beliefAfter(model, speakerBelief, utterance)];
      [speaker, listener] = [listener, speaker];
    }
  }
  return hits.map((count) => count / games);
}
