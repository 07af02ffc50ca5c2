import { sumOf } from "../base/numbers.ts";

// Collaborative Rational Speech Acts (arXiv 2507.14063): a speaker chooses the utterance that best helps a listener,
// who has private knowledge of its own, to name a target that depends on what both know.

/** A state of the world that has some chance: what the speaker holds, what the listener holds, and the target. */
export interface World {
  readonly speaker: number;
  readonly listener: number;
  readonly target: number;
  readonly chance: number;
}

/** One turn of a dialogue. Meanings, targets and utterances are numbered from 0. */
export interface SpeechGame {
  readonly worlds: readonly World[];
  /** For each utterance, whether it is true of each of the speaker's meanings. Each meaning needs a true one. */
  readonly lexicon: readonly (readonly boolean[])[];
  /**
   * The weight that the dialogue so far gives each meaning of the speaker, and each of the listener. All 1 at first.
   */
  readonly speakerBelief: readonly number[];
  readonly listenerBelief: readonly number[];
  readonly costs?: readonly number[];
  /** How sharply the speaker prefers the more useful utterance. */
  readonly rationality?: number;
}

export interface SpeechModel {
  /** The chance of each utterance, for a speaker who holds this meaning. */
  speak(meaning: number): readonly number[];
  /** The chance of each target, for a listener who holds this meaning and hears this utterance. */
  listen(utterance: number, meaning: number): readonly number[];
}

/** A number for each of the speaker's meanings, then for each utterance. */
type ByMeaning = readonly (readonly number[])[];
/** A chance for each utterance, then for each of the listener's meanings, then for each target. */
type Listener = readonly (readonly (readonly number[])[])[];

const RATIONALITY = 2.5;
const SETTLED_CHANGE = 0.001;
const MAX_ROUNDS = 100;
const FLOOR = 1e-12;

/** Starts from a literal listener, and lets speaker and listener adapt to each other until the gain stops changing. */
export function speechModel(game: SpeechGame): SpeechModel {
  const { lexicon, speakerBelief, costs, rationality = RATIONALITY } = game;
  let speaker: ByMeaning = speakerBelief.map((_, meaning) => lexicon.map((truths) => (truths[meaning] ? 1 : 0)));
  let listener = listenerTo(game, speaker);
  let usefulness = usefulnessTo(game, listener);
  for (let round = 0, gain = Number.NaN; round < MAX_ROUNDS; round++) {
    speaker = usefulness.map((row) => softmax(row.map((value, u) => rationality * value - (costs?.[u] ?? 0))));
    listener = listenerTo(game, speaker);
    usefulness = usefulnessTo(game, listener);
    const before = gain;
    gain = gainOf(game, speaker, usefulness);
    if (Math.abs(gain - before) <= SETTLED_CHANGE * Math.abs(before)) break;
  }
  return {
    speak: (meaning) => speaker[meaning] ?? [],
    listen: (utterance, meaning) => listener[utterance]?.[meaning] ?? [],
  };
}

function listenerTo({ worlds, lexicon, speakerBelief, listenerBelief }: SpeechGame, speaker: ByMeaning): Listener {
  const targetCount = worlds.reduce((most, { target }) => Math.max(most, target + 1), 0);
  return lexicon.map((_, utterance) => {
    const rows = listenerBelief.map(() => new Array<number>(targetCount).fill(0));
    for (const world of worlds) {
      const said = speaker[world.speaker]?.[utterance] ?? 0;
      addTo(rows[world.listener], world.target, (speakerBelief[world.speaker] ?? 0) * world.chance * said);
    }
    return rows.map(normalised);
  });
}

/** The log of the chance that the listener gives the true target, as a speaker with each meaning expects it. */
function usefulnessTo(game: SpeechGame, listener: Listener): ByMeaning {
  const masses = massesOf(game);
  const rows = masses.map(() => listener.map(() => 0));
  for (const [utterance, chances] of listener.entries()) {
    const logs = chances.map((row) => row.map(logOf));
    for (const world of game.worlds) {
      const share = weightOf(game, world) / (masses[world.speaker] || 1);
      addTo(rows[world.speaker], utterance, share * (logs[world.listener]?.[world.target] ?? 0));
    }
  }
  return rows;
}

/** The entropy of the utterances, plus how well they serve the listener. */
function gainOf(game: SpeechGame, speaker: ByMeaning, usefulness: ByMeaning): number {
  const { speakerBelief, rationality = RATIONALITY } = game;
  const chances = normalised(massesOf(game).map((mass, meaning) => mass * (speakerBelief[meaning] ?? 0)));
  const gains = speaker.map((row, meaning) =>
    sumOf(row.map((chance, u) => chance * (rationality * (usefulness[meaning]?.[u] ?? 0) - logOf(chance)))),
  );
  return sumOf(gains.map((gain, meaning) => gain * (chances[meaning] ?? 0)));
}

function massesOf(game: SpeechGame): number[] {
  const masses = game.speakerBelief.map(() => 0);
  for (const world of game.worlds) addTo(masses, world.speaker, weightOf(game, world));
  return masses;
}

function weightOf({ listenerBelief }: SpeechGame, world: World): number {
  return (listenerBelief[world.listener] ?? 0) * world.chance;
}

/**
 * The weights of the speaker's meanings once it has said something. The model assumes a helpful speaker; `doubt` is the
 * chance that it spoke at random instead, so that no single utterance can rule a meaning out.
 */
export function beliefAfter(model: SpeechModel, belief: readonly number[], utterance: number, doubt = 0): number[] {
  return normalised(
    belief.map((weight, meaning) => {
      const chances = model.speak(meaning);
      return weight * ((1 - doubt) * (chances[utterance] ?? 0) + doubt / chances.length);
    }),
  );
}

/** The place of the largest value; of equals, the first. */
export function likeliestIndex(chances: readonly number[]): number {
  return chances.reduce((best, chance, index) => (chance > (chances[best] ?? 0) + FLOOR ? index : best), 0);
}

export function normalised(weights: readonly number[]): number[] {
  const total = sumOf(weights);
  return weights.map((weight) => (total > 0 ? weight / total : 0));
}

export function entropyOf(chances: readonly number[]): number {
  return -sumOf(chances.map((chance) => chance * logOf(chance)));
}

function softmax(scores: readonly number[]): number[] {
  const top = Math.max(...scores);
  return normalised(scores.map((score) => Math.exp(score - top)));
}

function addTo(row: number[] | undefined, index: number, amount: number): void {
  if (row) row[index] = (row[index] ?? 0) + amount;
}

function logOf(chance: number): number {
  return Math.log(Math.max(FLOOR, chance));
}
