// Which priority is worth telling or asking, as a game of Collaborative Rational Speech Acts. Each side's meaning is
// the term that matters most to it. The target is the trade: which term the speaker should get, or none if both sides
// want the same one.

import { own } from "../deal/terms.ts";
import { beliefAfter, entropyOf, likeliestIndex, normalised, type SpeechModel, speechModel } from "./crsa.ts";

type ByTerm = Readonly<Record<string, number>>;

export interface Priorities {
  /** How much each term matters to us, on any scale. */
  readonly ours: ByTerm;
  /** The chance that each term is the one that matters most to them. The default is even. */
  readonly theirTop?: ByTerm;
  /** The chance that they now give to each term being ours. The default is even. */
  readonly ourTopToThem?: ByTerm;
}

/** What a remark must teach, in nats, to be worth its place in a message. */
const REMARK_COST = 0.25;
/** The chance that the other side answers at random: they need not be helpful. */
const DOUBT = 0.2;
/** A term within this share of our heaviest can truly be said to matter most. */
const NEAR_TOP = 0.95;
/** Only the likeliest terms are modelled, which keeps the game small however many there are. */
const MAX_TERMS = 8;
/** A question names the fewest terms that hold this much of the chance, but two at least and three at most. */
const QUESTION_COVERS = 0.8;

/**
 * The term to name as ours, if naming it would show them a trade that they could not have found. Undefined if they
 * have probably guessed it, or probably want it too, since telling would then only hand them leverage.
 */
export function priorityWorthTelling({ ours, theirTop, ourTopToThem }: Priorities): string | undefined {
  const terms = heaviest(Object.keys(ours), ours);
  if (terms.length < 2) return undefined;
  const weights = terms.map((term) => own(ours, term) ?? 0);
  const [theirs, guessed] = [chancesOf(terms, theirTop), chancesOf(terms, ourTopToThem)];
  const isTrue = (index: number): boolean => (weights[index] ?? 0) >= NEAR_TOP * (weights[0] ?? 0);
  const top = likeliestIndex(terms.map((_, index) => (isTrue(index) ? 2 - (theirs[index] ?? 0) : 0)));
  if (weights[0] === 0 || (theirs[top] ?? 0) > 0.5) return undefined;
  const model = modelOf(guessed, theirs);
  const expected = (chanceOfTrade: (theirTerm: number) => number): number =>
    theirs.reduce((total, chance, theirTerm) => total + chance * Math.log(chanceOfTrade(theirTerm) || 1e-12), 0);
  const told = expected((theirTerm) => model.listen(top, theirTerm)[tradeOf(top, theirTerm, terms.length)] ?? 0);
  return told - expected(() => guessed[top] ?? 0) > REMARK_COST ? terms[top] : undefined;
}

/** The terms to ask them to choose among, if their answer, taken with doubt, would teach us enough. */
export function prioritiesWorthAsking({ ours, theirTop, ourTopToThem }: Priorities): string[] | undefined {
  const terms = heaviest(Object.keys(ours), theirTop);
  if (terms.length < 2) return undefined;
  const theirs = chancesOf(terms, theirTop);
  const model = modelOf(theirs, chancesOf(terms, ourTopToThem));
  const entropyAfter = terms.reduce((total, _, answer) => {
    const helpful = theirs.reduce((sum, chance, meaning) => sum + chance * (model.speak(meaning)[answer] ?? 0), 0);
    const chance = (1 - DOUBT) * helpful + DOUBT / terms.length;
    return total + chance * entropyOf(beliefAfter(model, theirs, answer, DOUBT));
  }, 0);
  if (entropyOf(theirs) - entropyAfter <= REMARK_COST) return undefined;
  return terms.slice(0, (theirs[0] ?? 0) + (theirs[1] ?? 0) >= QUESTION_COVERS ? 2 : 3);
}

/** Utterance i says that term i matters most to the speaker. */
function modelOf(speakerBelief: readonly number[], listenerBelief: readonly number[]): SpeechModel {
  const terms = [...speakerBelief.keys()];
  return speechModel({
    worlds: terms.flatMap((speaker) =>
      terms.map((listener) => ({ speaker, listener, target: tradeOf(speaker, listener, terms.length), chance: 1 })),
    ),
    lexicon: terms.map((named) => terms.map((meaning) => meaning === named)),
    speakerBelief,
    listenerBelief,
  });
}

function tradeOf(speakerTop: number, listenerTop: number, none: number): number {
  return speakerTop === listenerTop ? none : speakerTop;
}

function heaviest(terms: readonly string[], weights: ByTerm | undefined): string[] {
  return terms.toSorted((a, b) => (own(weights, b) ?? 0) - (own(weights, a) ?? 0)).slice(0, MAX_TERMS);
}

/** No term is ever quite ruled out, or nothing said could bring it back. */
function chancesOf(terms: readonly string[], chances: ByTerm | undefined): number[] {
  return normalised(terms.map((term) => (own(chances, term) ?? 0) + 1e-6));
}
