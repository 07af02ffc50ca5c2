import { groupBy } from "../base/lists.ts";
import { sumOf } from "../base/numbers.ts";
import { formatTerms } from "../deal/context.ts";
import type { PriceBasis } from "../deal/quote/basis.ts";
import { costOf } from "../deal/quote/cost.ts";
import { priceUnder } from "../deal/quote/price.ts";
import type { Quote } from "../deal/quote/quote.ts";
import { isPlainRate } from "../deal/quote/total.ts";
import { includesTerms } from "../deal/terms.ts";
import type { Doubt, LikelyAnswer, Reading } from "../record/reading.ts";
import type { Guesses } from "./guesses.ts";
import { type Labels, type Mark, MOVE_TAGS, type TaggedSentence } from "./labels.ts";
import type { Likely } from "./likely.ts";
import { oddsOf } from "./odds.ts";
import { MAX_SOURCE_LENGTH, type Page, spanOf, wordsOf } from "./page.ts";
import { readingOf, type WorkedReading } from "./reading-of.ts";
import { sentenceAround } from "./words.ts";

// Each likely way to label a message is worked out in full. The ways that end in the same move and the same total are
// added together, and the reading is sure only if one such outcome has nearly all the weight.

export interface WeighedReading {
  readonly reading: Reading;
  readonly labels: Labels;
  /** The share of the weight behind its outcome. */
  readonly confidence: number;
}

/** Below this share of the weight, the user is asked. See model/README.md for how it was set. */
export const MIN_CONFIDENCE = { plain: 0.7, itemised: 0.8 };
const LIKELY_WAIVER = 0.2;
const MAX_WAYS = 32;
/** Far beyond any real quote. It bounds the work on a list of thousands of prices. */
export const MAX_PLACED = 80;

/** One choice: how to label a figure or phrase, or whether any sentence has a tag. */
type Pick = Mark | readonly TaggedSentence[];

interface Way extends WorkedReading {
  readonly picks: readonly Pick[];
  readonly labels: Labels;
  readonly weight: number;
}

export function weigh(page: Page, guesses: Guesses, reader: string): WeighedReading {
  const placed = guesses.marks.filter(([top]) => top && top.value.role !== "none");
  if (placed.length > MAX_PLACED) return tooMany(page, reader);
  const isMoveTag = ({ tag }: TaggedSentence): boolean => (MOVE_TAGS as readonly string[]).includes(tag);
  const remarks = guesses.tags.filter((tag) => !isMoveTag(tag) && tag.chance > 0.5);
  const tagChoices = [...groupBy(guesses.tags.filter(isMoveTag), ({ tag }) => tag).values()].map(
    (sentences): Likely<Pick>[] => {
      const chance = Math.max(...sentences.map((one) => one.chance));
      return [
        { value: sentences.filter((one) => one.chance === chance), chance },
        { value: [], chance: 1 - chance },
      ].sort((a, b) => b.chance - a.chance);
    },
  );
  const ways = likeliestWays([...guesses.marks, ...tagChoices]).map(({ value: picks, chance }): Way => {
    const labels = {
      marks: picks.filter(isMark),
      tags: [...picks.flatMap((pick) => (isMark(pick) ? [] : pick)), ...remarks],
    };
    const worked = readingOf(page, labels, reader);
    return { ...worked, picks, labels, weight: chance * oddsOf(page, worked, labels.marks) };
  });
  const weightOf = (some: readonly Way[]): number => sumOf(some.map(({ weight }) => weight));
  const outcomes = [
    ...groupBy(
      ways.toSorted((a, b) => b.weight - a.weight),
      ({ reading }) => outcomeOf(page, reading),
    ).values(),
  ];
  const [winners = [], runnersUp = []] = outcomes.sort((a, b) => weightOf(b) - weightOf(a));
  const [best, other] = [winners[0] as Way, runnersUp[0]];
  const confidence = weightOf(winners) / weightOf(ways);
  const isItemised = (best.reading.quotes ?? page.standpoint.quotes).some(({ lines }) => lines.length > 1);
  if (!other || confidence >= MIN_CONFIDENCE[isItemised ? "itemised" : "plain"])
    return { reading: best.reading, labels: best.labels, confidence };
  return {
    reading: withDoubt(page, withWaiversOpen(page, best, guesses, reader), other, reader),
    labels: best.labels,
    confidence,
  };
}

function isMark(pick: Pick): pick is Mark {
  return !Array.isArray(pick);
}

/** The likeliest ways to make every choice. Each list of choices has its likeliest first. */
function likeliestWays(choices: readonly (readonly Likely<Pick>[])[]): Likely<Pick[]>[] {
  let ways: Likely<ReadonlyMap<number, Pick>>[] = [{ value: new Map(), chance: 1 }];
  for (const [index, [first, ...others]] of choices.entries()) {
    if (!first || others.length === 0) continue;
    const changed = ways.flatMap((way) =>
      others.map(({ value, chance }) => ({
        value: new Map(way.value).set(index, value),
        chance: (way.chance * chance) / first.chance,
      })),
    );
    ways = [...ways, ...changed]
      .sort((a, b) => b.chance - a.chance)
      .slice(0, MAX_WAYS)
      .filter(({ chance }) => chance > 0.004);
  }
  return ways.map(({ value, chance }) => ({
    value: choices.flatMap(([first], index) => (first ? [value.get(index) ?? first.value] : [])),
    chance,
  }));
}

/** What a reading would make the desk do. A refusal, small talk and the same offer again are alike in that. */
function moveIn({ standpoint: { mine } }: Page, { act, offer, packages, tentative, doubts }: Reading): string {
  if (doubts.some(({ kind }) => kind !== "total")) return "unclear";
  const isRepeat =
    act === "offer" && mine?.state === "standing" && packages.length === 0 && includesTerms(mine.terms, offer ?? {});
  if (act === "reject" || act === "say" || isRepeat) return "no move";
  const terms = [offer, ...packages].map((some) => Object.entries(some ?? {}).sort());
  return JSON.stringify([act, terms, act === "accept" && tentative]);
}

export function outcomeOf(page: Page, reading: Reading): string {
  const { quotes: standing, basis } = page.standpoint;
  const move = moveIn(page, reading);
  if (move === "unclear") return move;
  const totals = (reading.quotes ?? standing).map((quote) => costOf(quote, basis).total ?? loneRateOf(quote, basis));
  // A known total says all that matters of the price.
  const isPriceAlone = [reading.offer ?? {}, ...reading.packages].every((terms) =>
    Object.keys(terms).every((name) => name === basis.term),
  );
  const isTotalAlone =
    reading.act !== "accept" &&
    reading.act !== "quit" &&
    reading.act !== "withdraw" &&
    isPriceAlone &&
    totals.every((total) => total !== null);
  return isTotalAlone && (reading.offer || page.standpoint.mine?.state === "standing")
    ? `${totals}`
    : `${move} ${totals}`;
}

/** A price with nothing to multiply it by says the same, whether it is called a rate or a sum. */
function loneRateOf(quote: Quote, basis: PriceBasis): number | null {
  return quote.lines.length === 1 && isPlainRate(quote, basis) ? (priceUnder(quote, basis) ?? null) : null;
}

/** The answer to one question must not settle another, so words that may well be a waiver are kept as unplaced. */
function withWaiversOpen(page: Page, best: Way, guesses: Guesses, reader: string): Way {
  const places = guesses.marks.flatMap((choices) =>
    choices.flatMap(({ value, chance }) => (value.role === "drop" && chance >= LIKELY_WAIVER ? [value.from] : [])),
  );
  const open = best.labels.marks.find(({ role, from }) => role === "none" && places.includes(from));
  if (!open) return best;
  const marks = best.labels.marks.map((mark) => (mark === open ? { ...mark, isUnsure: true } : mark));
  const labels = { ...best.labels, marks };
  return { ...best, ...readingOf(page, labels, reader), labels };
}

/** The likeliest reading, with a question about the words on which the next likeliest differs from it. */
function withDoubt(page: Page, best: Way, other: Way, reader: string): Reading {
  const move = moveIn(page, best.reading);
  if (move === "unclear") return best.reading;
  const differing = best.picks.flatMap((pick, index) =>
    pick === other.picks[index] ? [] : [[pick, other.picks[index] as Pick] as const],
  );
  const unsure = differing.flatMap(([pick]) => (isMark(pick) ? [pick] : []));
  if (move === moveIn(page, other.reading)) {
    const marks = best.labels.marks.map((mark) => (unsure.includes(mark) ? { ...mark, isUnsure: true } : mark));
    const { reading } = readingOf(page, { ...best.labels, marks }, reader);
    if (reading.doubts.length > 0) return reading;
  }
  const at =
    unsure[0]?.from ?? differing.flatMap((picks) => picks.flatMap((pick) => (isMark(pick) ? [] : pick)))[0]?.at ?? 0;
  const sentence = sentenceAround(page.words, at);
  const words = `"${wordsOf(page, { ...sentence, end: Math.min(sentence.end, sentence.start + MAX_SOURCE_LENGTH) })}"`;
  const answers = [best, other].flatMap(({ reading }) => answerFor(page, reading));
  const why =
    unsure[0] && page.words[at]?.figure
      ? `It is not certain what ${wordsOf(page, spanOf(page, unsure[0]))} is in ${words}`
      : `It is not certain what they mean by ${words}`;
  const doubt: Doubt = {
    kind: unsure[0] ? "amount" : "commitment",
    why,
    ...sentence,
    answers: [...new Map(answers.map((answer) => [answer.label, answer])).values()],
  };
  return { ...best.reading, doubts: [...best.reading.doubts, doubt] };
}

const MEANINGS = {
  accept: "It is a yes",
  quit: "They are ending it",
  withdraw: "They take their offer back",
  reject: "It is a no",
  say: "It makes no move",
};

export function answerFor({ standpoint }: Page, { act, offer, accepted }: Reading): LikelyAnswer[] {
  if (act !== "offer") return [{ label: MEANINGS[act], correction: { act, ...(accepted && { offer: accepted }) } }];
  return offer
    ? [{ label: `They offer ${formatTerms(standpoint.table.context, offer)}`, correction: { act, offer } }]
    : [];
}

function tooMany(page: Page, reader: string): WeighedReading {
  const labels = { marks: [], tags: [] };
  const why = `The message has more than ${MAX_PLACED} figures that bear on the deal, which is too many to read as one offer.`;
  const { reading } = readingOf(page, labels, reader);
  return {
    reading: { ...reading, setAside: [], doubts: [{ kind: "amount", why, start: 0, end: 0 }] },
    labels,
    confidence: 0,
  };
}
