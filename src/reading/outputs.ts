import { RECURRING_PERIODS } from "../deal/quote/quote.ts";
import { type Referent, stemOf } from "./input.ts";
import { MARK_ROLES, MAX_OPTIONS, SENTENCE_TAGS } from "./labels.ts";
import { unitAt, type Word } from "./words.ts";

// Where each of the model's answers stands in a word's row of outputs. Training reads the same layout.

/** The ways in which one word can point at another: the line that it restates, what it is of, its name, its term. */
export const RELATIONS = ["same", "of", "name", "term"] as const;

export type Relation = (typeof RELATIONS)[number];

/** A link's score is the product of a query and a key of this size, plus a bias for how the two stand to each other. */
const LINK_SIZE = 44;
const PLACINGS = 16;

const SIZES = {
  role: MARK_ROLES.length,
  every: RECURRING_PERIODS.length + 1,
  option: MAX_OPTIONS + 1,
  perUnit: 1,
  isUntaxed: 1,
  tags: SENTENCE_TAGS.length,
  queries: RELATIONS.length * LINK_SIZE,
  keys: RELATIONS.length * LINK_SIZE,
  biases: RELATIONS.length * PLACINGS,
};

type Output = keyof typeof SIZES;

/** The first column of each output, and its size. */
export const OUTPUTS = Object.fromEntries(
  Object.entries(SIZES).map(([name, size], index, all) => [
    name,
    { at: all.slice(0, index).reduce((sum, [, other]) => sum + other, 0), size },
  ]),
) as Record<Output, { readonly at: number; readonly size: number }>;

/** How far from its figure a line's name is sought, in words. */
export const NAME_REACH = 10;

export function linkScore(relation: Relation, query: Float32Array, key: Float32Array, placing: number): number {
  const index = RELATIONS.indexOf(relation);
  const [from, to] = [OUTPUTS.queries.at + index * LINK_SIZE, OUTPUTS.keys.at + index * LINK_SIZE];
  let product = 0;
  for (let step = 0; step < LINK_SIZE; step++) product += (query[from + step] ?? 0) * (key[to + step] ?? 0);
  return product / Math.sqrt(LINK_SIZE) + (query[OUTPUTS.biases.at + index * PLACINGS + placing] ?? 0);
}

/** How a word stands to what it may point at: nothing, something from before the message, or another word. */
export function placingOf(words: readonly Word[], at: number, target: Referent | number | undefined): number {
  if (target === undefined) return 0;
  const word = words[at] as Word;
  if (typeof target !== "number") {
    const isNamedWithin = (reach: number): boolean =>
      words
        .slice(Math.max(0, at - reach), at + reach + 1)
        .some(({ text, sentence }) => sentence === word.sentence && target.stems.includes(stemOf(text)));
    const unit = word.figure && unitAt(words, at)?.name;
    if (
      isNamedWithin(2) ||
      (word.figure && word.figure.value === target.amount) ||
      (unit && target.stems.includes(stemOf(unit)))
    )
      return 3;
    return isNamedWithin(NAME_REACH) ? 2 : 1;
  }
  if (target === at) return 4;
  const sentences = (words[target]?.sentence ?? 0) - word.sentence;
  if (sentences !== 0) return sentences > 0 ? 15 : sentences === -1 ? 13 : 14;
  return (target < at ? 5 : 9) + [1, 3, 6, Infinity].findIndex((most) => Math.abs(target - at) <= most);
}
