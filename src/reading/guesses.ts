import type { Encoder } from "./encoder/encoder.ts";
import { labellingsOf } from "./labellings.ts";
import { isLineRole, type Mark, SENTENCE_TAGS, type SentenceTag } from "./labels.ts";
import { type Likely, likeliest, MIN_CHANCE, sigmoid } from "./likely.ts";
import { sameTargets } from "./links.ts";
import { OUTPUTS } from "./outputs.ts";
import type { Page } from "./page.ts";
import { type Place, placesOf } from "./places.ts";
import { chancesAt, linkChoices, type Outputs, outputsOf } from "./run-model.ts";

// Turns the model's outputs into the likely ways to label each figure, phrase and sentence.

export interface Guesses {
  /** For each figure, and each phrase that may have a role: its labellings, likeliest first. */
  readonly marks: readonly (readonly Likely<Mark>[])[];
  readonly tags: readonly { readonly at: number; readonly tag: SentenceTag; readonly chance: number }[];
}

/** These tags are rare, and to miss one may close a wrong deal, so less is needed to suspect them. */
export const TAG_ODDS: Partial<Record<SentenceTag, number>> = { swap: 5, quit: 2, maybe: 1.5 };
/** With more figures than this, a message is a list of prices and no choice of options. */
const MAX_PLACES_IN_OPTIONS = 40;

export function guessesOf(page: Page, encoder: Encoder): Guesses {
  const outputs = outputsOf(page, encoder);
  const places = placesOf(outputs);
  const possible = places.flatMap(({ roles, ...place }) => {
    const line = roles.find(({ value }) => isLineRole(value) || value === "unpriced");
    return line ? [{ ...place, role: line.value, chance: line.chance }] : [];
  });
  // A line that is surely restated here stands in for the earlier one, as it does in training.
  const others = possible.map(({ chance: _, ...mark }) => ({
    ...mark,
    same: linkChoices(outputs, "same", mark, sameTargets(page, mark, [], outputs.referents))[0]?.value.id,
  }));
  const marks = places.map(({ roles, ...place }) =>
    likeliest(
      roles.flatMap(({ value: role, chance }) =>
        labellingsOf(outputs, { ...place, role }, others, optionBeside(outputs, { ...place, role }, places)).map(
          (one) => ({ ...one, chance: one.chance * chance }),
        ),
      ),
    ),
  );
  return { marks, tags: tagsOf(outputs) };
}

/** Where each option's price has a sentence of its own, a role that they all have belongs to the price beside it. */
function optionBeside(outputs: Outputs, { from, role }: Mark, places: readonly Place[]): number | undefined {
  if (places.length > MAX_PLACES_IN_OPTIONS || role === "price") return undefined;
  const sentenceOf = (at: number): number | undefined => outputs.page.words[at]?.sentence;
  const having = (one: string): Place[] => places.filter(({ roles }) => roles[0]?.value === one);
  const prices = having("price");
  const [price, ...more] = prices.filter((other) => sentenceOf(other.from) === sentenceOf(from));
  const isInAll = prices.every((one) => having(role).some((other) => sentenceOf(other.from) === sentenceOf(one.from)));
  if (!price || more.length > 0 || prices.length < 2 || !isInAll) return undefined;
  const chances = chancesAt(outputs, price.from, "option");
  return chances.indexOf(Math.max(...chances)) || undefined;
}

function tagsOf(outputs: Outputs): Guesses["tags"] {
  const { words } = outputs.page;
  const starts = words.flatMap(({ sentence }, at) => (sentence === words[at - 1]?.sentence ? [] : [at]));
  return starts.flatMap((at, index) =>
    SENTENCE_TAGS.flatMap((tag, column) => {
      const chance = sigmoid(
        outputs.meanOf(OUTPUTS.tags.at + column, at, starts[index + 1] ?? words.length) + Math.log(TAG_ODDS[tag] ?? 1),
      );
      return chance >= MIN_CHANCE ? [{ at, tag, chance }] : [];
    }),
  );
}
