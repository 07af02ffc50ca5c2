import { sumOf } from "../base/numbers.ts";
import { RECURRING_PERIODS } from "../deal/quote/quote.ts";
import type { Span } from "../record/reading.ts";
import type { Encoder } from "./encoder/encoder.ts";
import { inputOf, type Referent, stemOf } from "./input.ts";
import {
  isAsideRole,
  isCountRole,
  isLineRole,
  isPhraseRole,
  MARK_ROLES,
  type Mark,
  type MarkRole,
  SENTENCE_TAGS,
  type SentenceTag,
} from "./labels.ts";
import { hasBasis, hasName, type LinkTarget, ofTargets, sameTargets, termTargets } from "./links.ts";
import { linkScore, NAME_REACH, OUTPUTS, placingOf, type Relation } from "./outputs.ts";
import type { Page } from "./page.ts";
import { spanOf } from "./page.ts";
import { figureIn, optionWithNumber } from "./term-values.ts";
import { unitAt, type Word, writtenPeriod } from "./words.ts";

// Runs the model, and turns its outputs into the likely ways to label each figure, phrase and sentence.

export interface Likely<T> {
  readonly value: T;
  readonly chance: number;
}

export interface Guesses {
  /** For each figure, and each phrase that may have a role: its labellings, likeliest first. */
  readonly marks: readonly (readonly Likely<Mark>[])[];
  readonly tags: readonly { readonly at: number; readonly tag: SentenceTag; readonly chance: number }[];
}

/** A trained model is surer than it should be. Its scores are divided by this. See model/README.md. */
const TEMPERATURE = 1;
/** What is less likely than this is not followed up. */
const MIN_CHANCE = { label: 0.01, phrase: 0.08 };
/** A phrase takes the chance of its surest word, which overstates it. These odds put that right. */
export const PHRASE_ODDS: Partial<Record<MarkRole, number>> = { unpriced: 0.3, drop: 0.7 };
/** Words that name no term and no option are seldom a value for one. */
const UNNAMED_TERM_ODDS = 0.1;
const SPELT_OUT_ODDS = 15;
const MAX_LABELLINGS = 6;
/** How many words from its value a term's name is sought. */
const TERM_REACH = 3;

/** The model's outputs for one message. */
interface Outputs {
  readonly page: Page;
  readonly referents: readonly Referent[];
  /** A word's row, or that of something in the opening of the window that the word `near` is in. */
  rowOf(at: LinkTarget["at"], near: number): Float32Array;
  /** The mean of one column over the pieces of these words. */
  meanOf(column: number, from: number, to: number): number;
}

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
        labellingsOf(outputs, { ...place, role }, others).map((one) => ({ ...one, chance: one.chance * chance })),
      ),
    ),
  );
  return { marks, tags: tagsOf(outputs) };
}

function outputsOf(page: Page, encoder: Encoder): Outputs {
  const { windows, referents } = inputOf(page, encoder.piecesOf);
  const runs = windows.map((window) => ({ ...window, rows: encoder.run(window.ids, window.cues) }));
  const runOf = runs.flatMap((run) => run.positions.map(() => run));
  const { width } = encoder;
  return {
    page,
    referents,
    rowOf(at, near) {
      const { rows = new Float32Array(), positions = [], from = 0 } = runOf[typeof at === "number" ? at : near] ?? {};
      const position = at === undefined ? 0 : typeof at === "number" ? (positions[at - from] ?? 0) : at.position;
      return rows.subarray(position * width, (position + 1) * width);
    },
    meanOf(column, first, end) {
      const { rows = new Float32Array(), positions = [], from = 0, ids = [] } = runOf[first] ?? {};
      const [start = 0, stop = ids.length - 1] = [positions[first - from], positions[end - from]];
      let sum = 0;
      for (let position = start; position < stop; position++) sum += rows[position * width + column] ?? 0;
      return sum / (stop - start);
    },
  };
}

function softmax(scores: ArrayLike<number>): number[] {
  const all = Array.from(scores);
  const top = Math.max(...all);
  const weights = all.map((score) => Math.exp((score - top) / TEMPERATURE));
  const sum = sumOf(weights);
  return weights.map((weight) => weight / sum);
}

function sigmoid(score: number): number {
  return 1 / (1 + Math.exp(-score / TEMPERATURE));
}

function likeliest<T>(all: readonly Likely<T>[], least = MIN_CHANCE.label): Likely<T>[] {
  return all
    .toSorted((a, b) => b.chance - a.chance)
    .filter(({ chance }, index) => index === 0 || (index < MAX_LABELLINGS && chance >= least));
}

/** The same choices, with those that the words spell out made likelier. */
function favouring<T>(choices: readonly Likely<T>[], isSpeltOut: (value: T) => boolean): Likely<T>[] {
  const weighed = choices.map(({ value, chance }) => ({
    value,
    chance: chance * (isSpeltOut(value) ? SPELT_OUT_ODDS : 1),
  }));
  const whole = sumOf(weighed.map(({ chance }) => chance));
  return weighed.map(({ value, chance }) => ({ value, chance: chance / whole }));
}

function chancesAt(outputs: Outputs, at: number, name: "role" | "every" | "option"): number[] {
  return softmax(outputs.rowOf(at, at).subarray(OUTPUTS[name].at, OUTPUTS[name].at + OUTPUTS[name].size));
}

interface Place extends Pick<Mark, "from" | "to"> {
  readonly roles: readonly Likely<MarkRole>[];
}

/** Each figure, and each run of words that may be one phrase, with the roles that it may have. */
function placesOf(outputs: Outputs): Place[] {
  const { words } = outputs.page;
  const rows = words.map(({ figure }, at) =>
    chancesAt(outputs, at, "role").flatMap((chance, index): Likely<MarkRole>[] => {
      const value = MARK_ROLES[index] as MarkRole;
      if (figure?.kind === "implied" && (value === "price" || value === "allin" || value === "total")) return [];
      return figure || isPhraseRole(value) || value === "none" || value === "yours" ? [{ value, chance }] : [];
    }),
  );
  const isNumber = (at: number): boolean => words[at]?.figure !== undefined && words[at]?.figure?.kind !== "implied";
  const tops = rows.map((row, at) => {
    const [top] = likeliest(isNumber(at) ? row : row.filter(({ value }) => value !== "none"));
    return top && (isNumber(at) || top.chance >= MIN_CHANCE.phrase) ? top : undefined;
  });
  const places: Place[] = [];
  for (let from = 0; from < words.length; from++) {
    const role = tops[from]?.value;
    // In "the first three months", the count is the three.
    if (role === undefined || (isCountRole(role) && !isNumber(from) && words[from + 1]?.figure?.kind === "bare"))
      continue;
    const runsOn = (at: number): boolean =>
      tops[at]?.value === role &&
      words[at]?.sentence === words[from]?.sentence &&
      (role === "clause" || !(isNumber(at) || isNumber(at - 1)));
    let to = from + 1;
    while ((isPhraseRole(role) || role === "yours") && runsOn(to)) to++;
    const inside = Array.from({ length: to - from }, (_, step) => from + step);
    const best = Math.max(...inside.map((at) => tops[at]?.chance ?? 0));
    // The words that are much less sure than the rest are only the phrase's neighbours.
    const core = inside.filter((at) => (tops[at]?.chance ?? 0) >= best / 2 || isNumber(at));
    const surest = inside.find((at) => tops[at]?.chance === best) ?? from;
    const row = rows[surest] ?? [];
    const [aside] = likeliest(row.filter(({ value }) => isAsideRole(value)));
    const asideChance = sumOf(row.map(({ value, chance }) => (isAsideRole(value) ? chance : 0)));
    const placed = row.filter(({ value }) => !isAsideRole(value) && (to - from === 1 || isPhraseRole(value)));
    const stems = stemsAround(words, { from, to }, TERM_REACH);
    const namesTerm = outputs.referents.some((one) => one.kind === "term" && sharedStems(one, stems) > 0);
    const hasFigure = inside.some((at) => words[at]?.figure);
    const odds = { ...PHRASE_ODDS, term: namesTerm || hasFigure ? 1 : UNNAMED_TERM_ODDS };
    const weighed = placed.map(({ value, chance }) => ({
      value,
      chance: chance * (isNumber(from) ? 1 : (odds[value] ?? 1)),
    }));
    const roles = likeliest(
      favouring([...weighed, { value: aside?.value ?? "none", chance: asideChance }], () => false),
    );
    const hasWords = inside.some((at) => isNumber(at) || /\p{L}/u.test(words[at]?.text ?? ""));
    if (hasWords) places.push({ from: core[0] ?? from, to: (core.at(-1) ?? from) + 1, roles });
    from = to - 1;
  }
  return places;
}

function linkChances(
  outputs: Outputs,
  relation: Relation,
  { from, to }: Pick<Mark, "from" | "to">,
  targets: readonly LinkTarget[],
): number[] {
  const sources = Array.from({ length: Math.min(to - from, NAME_REACH) }, (_, step) => from + step);
  return targets.map(
    ({ at }) =>
      sumOf(
        sources.map((source) =>
          linkScore(
            relation,
            outputs.rowOf(source, source),
            outputs.rowOf(at, source),
            placingOf(outputs.page.words, source, at),
          ),
        ),
      ) / sources.length,
  );
}

function linkChoices(
  outputs: Outputs,
  relation: Relation,
  mark: Mark,
  targets: readonly LinkTarget[],
): Likely<LinkTarget>[] {
  const chances = softmax(linkChances(outputs, relation, mark, targets));
  return targets.map((value, index) => ({ value, chance: chances[index] ?? 0 })).sort((a, b) => b.chance - a.chance);
}

/** The stems of a mark's words, and of those within `reach` of it in its sentence. */
function stemsAround(words: readonly Word[], { from, to }: Pick<Mark, "from" | "to">, reach: number): string[] {
  return words
    .slice(Math.max(0, from - reach), to + reach)
    .flatMap(({ text, sentence }) => (sentence === words[from]?.sentence ? [stemOf(text)] : []));
}

function sharedStems(referent: Referent, stems: readonly string[]): number {
  return referent.stems.filter((stem) => stems.includes(stem)).length;
}

/** The terms and options that a mark may be a value of. An option is likelier if its own words or number are there. */
function termsOf(outputs: Outputs, mark: Mark): Likely<Partial<Mark>>[] {
  const { words } = outputs.page;
  const choices = linkChoices(outputs, "term", mark, termTargets(mark, outputs.referents));
  const [own, near] = [stemsAround(words, mark, 1), stemsAround(words, mark, TERM_REACH)];
  const at = figureIn(words, mark);
  const figure = words[at]?.figure?.kind === "implied" ? undefined : words[at]?.figure;
  const isOption = ({ at: target }: LinkTarget): boolean => {
    if (typeof target !== "object" || target.choice === undefined) return false;
    if (figure && /\d/.test(target.choice))
      return optionWithNumber([target.choice], figure.value, unitAt(words, at)?.name) !== undefined;
    return target.stems.length > 0 && sharedStems(target, own) === target.stems.length;
  };
  const named = outputs.referents.filter(
    (one) => one.kind === "term" && one.choice === undefined && sharedStems(one, near) > 0,
  );
  const isNamed = ({ id }: LinkTarget): boolean =>
    mark.role === "term" && !figure && named.some((one) => one.id === id);
  return likeliest(favouring(favouring(choices, isOption), isNamed)).map(({ value: { id, at: target }, chance }) => ({
    value: { term: id, choice: typeof target === "object" ? target.choice : undefined },
    chance,
  }));
}

/** The ways to fill in a mark that has this role. */
function labellingsOf(outputs: Outputs, mark: Mark, others: readonly Mark[]): Likely<Mark>[] {
  const { page, referents } = outputs;
  const { role, from } = mark;
  const terms = termsOf(outputs, mark);
  if (isAsideRole(role)) return [{ value: { ...mark, ...terms[0]?.value }, chance: 1 }];
  const row = outputs.rowOf(from, from);
  const flag = (name: "perUnit" | "isUntaxed"): Likely<Partial<Mark>>[] => {
    const chance = sigmoid(row[OUTPUTS[name].at] ?? 0);
    return [
      { value: { [name]: true }, chance },
      { value: {}, chance: 1 - chance },
    ];
  };
  const isTaxed = page.standpoint.quotes.some(({ lines }) =>
    lines.some(({ kind, percent }) => kind === "tax" && percent !== undefined),
  );
  const named = { ...mark, name: hasName(role) ? nameOf(outputs, mark) : undefined };
  const called = named.name ?? spanOf(page, mark);
  const stems = page.words
    .slice(Math.max(0, from - NAME_REACH), mark.to + NAME_REACH)
    .flatMap(({ text, start }) => (start >= called.start && start < called.end ? [stemOf(text)] : []));
  const isCalledSo = ({ at }: LinkTarget): boolean =>
    typeof at === "object" && role !== "cut" && at.stems.some((stem) => stems.includes(stem));
  const fields: Likely<Partial<Mark>>[][] = [
    chancesAt(outputs, from, "option").map((chance, option) => ({ value: option > 0 ? { option } : {}, chance })),
    hasBasis(role)
      ? favouring(
          chancesAt(outputs, from, "every").map((chance, index) => ({
            value: { every: RECURRING_PERIODS[index - 1] },
            chance,
          })),
          ({ every }) => every !== undefined && every === writtenPeriod(page.words, from),
        )
      : [],
    hasBasis(role) ? flag("perUnit") : [],
    isTaxed && isLineRole(role) ? flag("isUntaxed") : [],
    favouring(linkChoices(outputs, "same", mark, sameTargets(page, mark, others, referents)), isCalledSo).map(
      ({ value, chance }) => ({ value: { same: value.id }, chance }),
    ),
    basesOf(outputs, mark, others),
    terms,
  ];
  return fields.reduce<Likely<Mark>[]>(
    (sofar, choices) =>
      choices.length === 0
        ? sofar
        : likeliest(
            sofar.flatMap((one) =>
              choices.map(({ value, chance }) => ({ value: { ...one.value, ...value }, chance: one.chance * chance })),
            ),
          ),
    [{ value: named, chance: 1 }],
  );
}

/** The sets of lines that a mark may be `of`. Each line is in or out by itself, and no set is empty. */
function basesOf(outputs: Outputs, mark: Mark, others: readonly Mark[]): Likely<Partial<Mark>>[] {
  const targets = ofTargets(outputs.page, mark, others, outputs.referents);
  const chances = new Map<string, number>();
  for (const [index, score] of linkChances(outputs, "of", mark, targets).entries()) {
    const id = targets[index]?.id ?? "";
    chances.set(id, Math.max(chances.get(id) ?? 0, sigmoid(score)));
  }
  const singles = [...chances].map(([id, chance]) => ({ value: [id], chance: chance / (1.0001 - chance) }));
  const isSeveral = [...chances.values()].filter((chance) => chance > 0.5).length > 1;
  const sets =
    isCountRole(mark.role) && !isSeveral
      ? singles
      : [...chances].reduce<Likely<string[]>[]>(
          (sofar, [id, chance]) =>
            sofar
              .flatMap((set) => [
                { value: [...set.value, id], chance: set.chance * chance },
                { ...set, chance: set.chance * (1 - chance) },
              ])
              .sort((a, b) => b.chance - a.chance)
              .slice(0, MAX_LABELLINGS),
          [{ value: [], chance: 1 }],
        );
  const some = sets.filter(({ value }) => value.length > 0);
  const whole = sumOf(some.map(({ chance }) => chance));
  return some.map(({ value: of, chance }) => ({ value: { of }, chance: chance / whole }));
}

function nameOf(outputs: Outputs, mark: Mark): Span | undefined {
  const { words } = outputs.page;
  const first = Math.max(0, mark.from - NAME_REACH);
  const near = words.slice(first, mark.from + NAME_REACH + 1).map((_, step) => ({ id: "", at: first + step }));
  const chances = linkChances(outputs, "name", mark, near).map((score, step) => {
    const { text = "", figure } = words[first + step] ?? {};
    return text.startsWith("\n") || (figure && figure.kind !== "implied") ? 0 : sigmoid(score);
  });
  const best = Math.max(...chances);
  let from = chances.indexOf(best);
  let to = from;
  while ((chances[from - 1] ?? 0) > best / 2) from--;
  while ((chances[to + 1] ?? 0) > best / 2) to++;
  return best < 0.15 ? undefined : { start: words[first + from]?.start ?? 0, end: words[first + to]?.end ?? 0 };
}

function tagsOf(outputs: Outputs): Guesses["tags"] {
  const { words } = outputs.page;
  const starts = words.flatMap(({ sentence }, at) => (sentence === words[at - 1]?.sentence ? [] : [at]));
  return starts.flatMap((at, index) =>
    SENTENCE_TAGS.flatMap((tag, column) => {
      const chance = sigmoid(outputs.meanOf(OUTPUTS.tags.at + column, at, starts[index + 1] ?? words.length));
      return chance >= MIN_CHANCE.label ? [{ at, tag, chance }] : [];
    }),
  );
}
