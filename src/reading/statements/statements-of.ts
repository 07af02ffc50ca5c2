// Turns labels, whoever gave them, into the statements that are stored.
import { sumOf } from "../../base/numbers.ts";
import { seedOf } from "../../base/random.ts";
import { type Context, singular } from "../../deal/context.ts";
import { ownText } from "../../language/parse/body.ts";
import { MONTHS, PERIODS, SHARED_SIGNS, WEEKDAYS } from "../../language/words/quantities.ts";
import type { SaidPhrase, SaidSentence, SaidValue, Statements } from "../../record/statements.ts";
import { isForeign } from "../language.ts";
import type { Likely } from "../likely.ts";
import { takeWhole, unitAt, type Word, writtenPeriod } from "../words.ts";
import { sentencesAmong } from "./input.ts";
import { PHRASE_KINDS, type PhraseKind, type StatementTag, type ValueRole } from "./labels.ts";
import { type NamedOption, namesNear, optionsIn, stemsAmong } from "./term-words.ts";

export type MessageStatements = Statements<ValueRole, StatementTag>;
type Sentence = SaidSentence<ValueRole, StatementTag>;

/** A message as far as it will be read. */
export interface WordsToLabel {
  readonly text: string;
  readonly context: Context;
  readonly words: readonly Word[];
  readonly options: ReadonlyMap<number, NamedOption>;
  readonly isCut: boolean;
  /** Its common words are not English. */
  readonly isForeign: boolean;
}

/** What a reader says of one word. `others` are the labels that it may have instead, likeliest first. */
export interface WordLabel {
  readonly label: ValueRole | PhraseKind;
  readonly others?: readonly Likely<ValueRole | PhraseKind>[];
  readonly isRough: boolean;
}

export interface MessageLabels {
  readonly reader: string;
  ofWord(index: number): WordLabel;
  ofSentence(from: number, to: number): Pick<Sentence, "tags" | "unsure">;
}

/** The reader is unsure of a label when the chance that it is wrong is at least this. */
export const MIN_DOUBT = 0.04;
/** "A" and "last" are far more often no number. */
const MIN_IMPLIED_CHANCE = 0.25;
const MIN_PHRASE_CHANCE = 0.2;
/** About ten pages. Reading takes time, and rules compare one message's sentences with another's. */
const MAX_SENTENCES = 300;
const MAX_WORDS = 8000;
/** A courtesy in another language is shorter than this, and hides nothing. An opening greeting may have one word more. */
const MIN_FOREIGN_WORDS = 3;
const CUT_SHORT = `only the first ${MAX_SENTENCES} sentences or ${MAX_WORDS} words were read`;
const NOT_ENGLISH = "it is not in English, which is all that the built-in reader knows";
const WE = new Set(["i", "we", "me", "us", "my", "our", "you", "your"]);
const THEY = new Set(["they", "them", "their", "he", "she", "him", "her"]);

export function wordsToLabel(text: string, context: Context): WordsToLabel {
  // A full stop after closing emphasis would end no sentence, so the two change places. No offset moves.
  const whole = takeWhole(text.replace(/([*_]{1,3})([.!?])/g, "$2$1"), context.currency);
  const words = whole.words.filter(({ sentence }, index) => sentence < MAX_SENTENCES && index < MAX_WORDS);
  const isCut = whole.words.slice(words.length).some((word) => word.text.trim() !== "");
  return { text, context, words, options: optionsIn(words, context), isCut, isForeign: isForeign(whole.tokens) };
}

export function statementsOf(message: WordsToLabel, labels: MessageLabels): MessageStatements {
  const own = ownText(message.text);
  const sentences = sentencesAmong(message.words).flatMap(({ from, to }): Sentence[] => {
    const words = message.words.slice(from, to).filter(({ text }) => text.trim() !== "");
    const [first, last] = [words[0], words.at(-1)];
    if (!first || !last) return [];
    const indices = Array.from({ length: to - from }, (_, step) => from + step);
    const span = {
      start: first.start,
      end: last.end + (/^[*_]*[.!?]/.exec(message.text.slice(last.end, last.end + 3))?.[0].length ?? 0),
    };
    // Quoted history and a signature claim nothing, but their figures leave all the same.
    if (own.slice(span.start, span.end).trim() === "") {
      const values = indices.flatMap((index) => valueAt(message, index, { label: "other", isRough: false }));
      return [{ ...span, tags: [], values, stems: [] }];
    }
    const { tags, unsure = {} } = labels.ofSentence(from, to);
    const phrases = phrasesAmong(message.words, indices, labels);
    const days = words.flatMap(dayOf);
    return [
      {
        ...span,
        tags,
        ...(Object.keys(unsure).length > 0 && { unsure }),
        values: indices.flatMap((index) => valueAt(message, index, labels.ofWord(index))).map(withUnitBefore),
        ...(phrases.length > 0 && { phrases }),
        stems: stemsAmong(words),
        ...(days.length > 0 && { days }),
        ...(words.some(({ text }) => text === "?") && { asks: true }),
      },
    ];
  });
  const unread = message.isCut ? CUT_SHORT : message.isForeign || hidesMeaning(sentences) ? NOT_ENGLISH : undefined;
  return { reader: labels.reader, of: seedOf(message.text), sentences, ...(unread && { unread }) };
}

function hidesMeaning(sentences: readonly Sentence[]): boolean {
  const foreign = sentences.filter(({ tags }) => tags.includes("foreign"));
  const isTelling = (one: Sentence): boolean =>
    one.stems.length >= MIN_FOREIGN_WORDS + Number(one === sentences[0]) || one.values.length > 0;
  return foreign.length > 0 && (foreign.length === sentences.length || foreign.some(isTelling));
}

function roleOf(label: ValueRole | PhraseKind): ValueRole {
  return label === "extra" || label === "subject" ? "other" : label;
}

function valueAt({ words, options, context }: WordsToLabel, index: number, said: WordLabel): SaidValue<ValueRole>[] {
  const { start, end, text, figure } = words[index] as Word;
  const role = roleOf(said.label);
  const rivals = (said.others ?? []).filter(({ value }) => roleOf(value) !== role).toReversed();
  const others = Object.fromEntries(rivals.map(({ value, chance }) => [roleOf(value), chance]));
  const labelled = { role, ...(rivals.length > 0 && { others }), ...(said.isRough && { isRough: true as const }) };
  // Numbers that commas have run together, as in a row of a table, each leave as a number.
  const parts = /^\d+(?:,\d+)+$/.test(text) && /\d{4}/.test(text) ? text.split(",") : [];
  if (parts.length > 0) return parts.map((part) => ({ start, end, kind: "bare", value: Number(part), role: "other" }));
  const option = options.get(index);
  if (option) {
    const span = { start, end: words[option.to - 1]?.end ?? end };
    return [{ ...span, kind: "option", value: option.choice, names: option.terms, ...labelled }];
  }
  // "A" and "half" are numbers only where the reader says that they stand for something.
  if (
    !figure ||
    (figure.kind === "implied" &&
      !isFraction(text, words[index + 1]?.text) &&
      !isSpanOfTime(words, index) &&
      role === "other" &&
      rivals.every(({ chance }) => chance < MIN_IMPLIED_CHANCE))
  )
    return [];
  const kind = figure.kind === "implied" ? "bare" : figure.kind;
  const unit =
    kind === "bare" ? (fractionAt(words, index) ? undefined : countedAt(words, index)) : writtenPeriod(words, index);
  const isAndAHalf =
    figure.kind === "implied" &&
    words
      .slice(index + 2, index + 5)
      .map(({ text }) => text)
      .join(" ") === "and a half";
  const names = namesNear(words, index, context);
  return [
    {
      start,
      end,
      kind,
      value: fractionAt(words, index) ?? figure.value + (isAndAHalf ? 0.5 : 0),
      ...(figure.alternative !== undefined && { alternative: figure.alternative }),
      ...(unit !== undefined && { unit }),
      ...(names.length > 0 && { names }),
      ...(isOtherCurrency(figure.currency, context.currency) && { currency: figure.currency }),
      ...(context.items && isTheirShare(words, index) && { isTheirShare: true }),
      ...labelled,
    },
  ];
}

const PARTS_OF_A_WHOLE = new Map(Object.entries({ third: 3, quarter: 4, fifth: 5, sixth: 6, eighth: 8, tenth: 10 }));

/** A word that can only be a share or a multiple, as in "half" and "double", is always kept as a figure. */
function isFraction(text: string, next = ""): boolean {
  return /^(?:hal[fv]|doubl|twice)/.test(text) || (PARTS_OF_A_WHOLE.has(text) && (next === "of" || next === "off"));
}

/** "Within a week" is a length of time, where "$50 a week" is a rate. */
function isSpanOfTime(words: readonly Word[], index: number): boolean {
  const [before, word, after] = [words[index - 1], words[index], words[index + 1]];
  return (
    word?.text === "a" &&
    PERIODS.has(after?.text ?? "") &&
    ["within", "in", "inside", "under"].includes(before?.text ?? "")
  );
}

/** "Three quarters of", "five-sixths of". */
function fractionAt(words: readonly Word[], index: number): number | undefined {
  const [part = "", next] = words.slice(index + 1, index + 4).flatMap(({ text }) => (text === "-" ? [] : text));
  const whole = next === "of" || next === "off" ? PARTS_OF_A_WHOLE.get(singular(part)) : undefined;
  return whole && (words[index]?.figure?.value ?? 0) / whole;
}

/** In "14 days, or 7 at the soonest" the second number counts days too. */
function withUnitBefore(
  one: SaidValue<ValueRole>,
  place: number,
  all: readonly SaidValue<ValueRole>[],
): SaidValue<ValueRole> {
  const before = all[place - 1];
  const ratio = Number(one.value) / Number(before?.value);
  const isAlike =
    one.kind === "bare" && before?.kind === "bare" && ratio >= 1 / 3 && ratio <= 3 && one.role !== "other";
  return isAlike && one.unit === undefined && !one.names && before.unit ? { ...one, unit: before.unit } : one;
}

function isOtherCurrency(written: string | undefined, currency: string | undefined): boolean {
  return Boolean(written && currency && written !== currency && !SHARED_SIGNS.get(written)?.has(currency));
}

/** What a bare number counts: a known unit, or a plural straight after it. "500 a month" counts nothing. */
function countedAt(words: readonly Word[], index: number): string | undefined {
  const unit = unitAt(words, index);
  if (unit && !unit.isBefore && !writtenPeriod(words, index)) return unit.name;
  const next = words[index + 1];
  return next && /[^s]s$/.test(next.text) && stemsAmong([next]).length > 0 ? singular(next.text) : undefined;
}

/** Whose items these are is said by the pronoun before them ("they get"), unless one follows "for" or "to". */
function isTheirShare(words: readonly Word[], index: number): boolean {
  const isPerson = ({ text, sentence }: Word): boolean =>
    sentence === words[index]?.sentence && (WE.has(text) || THEY.has(text));
  const next = words.findIndex((word, at) => at > index && isPerson(word));
  const isAfter = next > 0 && ["for", "to"].includes(words[next - 1]?.text ?? "");
  return THEY.has((isAfter ? words[next] : words.slice(0, index).findLast(isPerson))?.text ?? "");
}

/** Each run of words with one kind of phrase as its label, or as the label that it may have. */
function phrasesAmong(words: readonly Word[], indices: readonly number[], labels: MessageLabels): SaidPhrase[] {
  return (Object.keys(PHRASE_KINDS) as PhraseKind[]).flatMap((kind) => {
    const chanceOf = ({ label, others = [] }: WordLabel): number =>
      label === kind
        ? 1 - sumOf(others.map(({ chance }) => chance))
        : (others.find(({ value }) => value === kind)?.chance ?? 0);
    const runs: number[][] = [];
    for (const index of indices) {
      if (chanceOf(labels.ofWord(index)) < MIN_PHRASE_CHANCE) continue;
      if (runs.at(-1)?.at(-1) === index - 1) runs.at(-1)?.push(index);
      else runs.push([index]);
    }
    return runs.flatMap((run): SaidPhrase[] => {
      const named = run.map((index) => words[index] as Word);
      const chance = Math.round(100 * Math.max(...run.map(labels.ofWord).map(chanceOf))) / 100;
      // "Price" says nothing of what a sentence is about, and can still be the subject that it closes.
      const stems = named.some(({ text }) => text === "price") ? [...stemsAmong(named), "price"] : stemsAmong(named);
      const span = { start: named[0]?.start ?? 0, end: named.at(-1)?.end ?? 0 };
      return stems.length === 0 ? [] : [{ ...span, kind, stems, ...(chance <= 1 - MIN_DOUBT && { chance }) }];
    });
  });
}

function dayOf({ text }: Word, index: number, words: readonly Word[]): string[] {
  if (text === "tomorrow" || text === "weekend") return [text];
  // "This month" is a time, and "$68 a month" is none.
  if (text === "week" || text === "month")
    return ["this", "next", "the", "of"].includes(words[index - 1]?.text ?? "") ? [text] : [];
  // "May" is far more often the verb.
  const names = WEEKDAYS.has(text) ? WEEKDAYS : text === "may" ? undefined : MONTHS;
  const number = names?.get(text);
  return number === undefined ? [] : [[...(names ?? [])].find(([, one]) => one === number)?.[0] ?? text];
}
