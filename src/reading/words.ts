import { minorDigits } from "../deal/money.ts";
import { isPeriod } from "../deal/quote/quote.ts";
import type { AmountDraft } from "../language/parse/amount.ts";
import { readPrefix, readSuffix } from "../language/parse/amount-marks.ts";
import { currencyFinder, draftOf } from "../language/parse/amounts.ts";
import { ownText } from "../language/parse/body.ts";
import { type Numeral, numeralAt, tidy } from "../language/parse/numbers.ts";
import { type Token, tokenise } from "../language/parse/tokens.ts";
import { ABBREVIATIONS } from "../language/words/grammar.ts";
import { NUMBER_WORDS, RATES, UNITS } from "../language/words/quantities.ts";
import type { Span } from "../record/reading.ts";

/** A number as it was written. What it is for is the reader's to say. */
export interface Figure {
  /** An `implied` one is an ordinary word that can stand for a number: "a", "first", "half", "annual". */
  readonly kind: "money" | "percent" | "bare" | "implied";
  readonly value: number;
  /** The other way to read the digits: "1.250" is also 1.25. */
  readonly alternative?: number;
  /** An ISO code, or a sign such as "$" that several currencies share. */
  readonly currency?: string;
  /** Written with "k", "lakh" or the like. */
  readonly isScaled?: boolean;
  readonly isInWords?: boolean;
}

/** A word, a mark, a line break, or a whole figure with its sign and scale. */
export interface Word extends Span {
  /** In lower case and plain spelling. */
  readonly text: string;
  readonly isGlued: boolean;
  /** The number of its sentence or line, from 0. */
  readonly sentence: number;
  readonly figure?: Figure;
}

/** A message taken apart, with its quoted history and signature left out. */
export interface SplitMessage {
  readonly text: string;
  readonly words: readonly Word[];
  readonly tokens: readonly Token[];
}

const IMPLIED: ReadonlyMap<string, number> = new Map(
  Object.entries({
    ...{
      a: 1,
      an: 1,
      single: 1,
      last: 1,
      final: 1,
      first: 1,
      second: 2,
      third: 3,
      fourth: 4,
      both: 2,
      couple: 2,
      pair: 2,
    },
    ...{
      half: 0.5,
      halves: 0.5,
      halve: 0.5,
      halved: 0.5,
      halving: 0.5,
      split: 0.5,
      shared: 0.5,
      quarter: 0.25,
      fifth: 5,
      sixth: 6,
      seventh: 7,
      twelfth: 12,
      thirteenth: 13,
      fourteenth: 14,
      tenth: 10,
      double: 2,
      doubled: 2,
      doubling: 2,
      twice: 2,
    },
    ...{ dozen: 12, hundred: 100, thousand: 1000, annual: 1, annually: 1, yearly: 1, year: 1, month: 1, week: 1 },
    ...{ fortnight: 1, tomorrow: 1, fiver: 5, tenner: 10, doz: 12, mille: 1000 },
  }),
);

const OWN_SIGN = "¤";
const LETTER_SIGNS: ReadonlyMap<string, string> = new Map(Object.entries({ ZAR: "|R", PHP: "|P", NGN: "|N" }));

export function takeApart(text: string, currency: string | undefined): SplitMessage {
  return { ...takeWhole(ownText(text), currency), text };
}

/** The same with nothing left out, since a signature or a quotation leaves with the rest of a message. */
export function takeWhole(text: string, currency: string | undefined): SplitMessage {
  // Without this, "2*450" would be 2,450 and the "x23" of "289x23" a word.
  const own = text.replace(/(?<![a-z])x(?=\d)|(?<=\d ?)\*(?= ?\d)/gi, "×");
  // On a statement "CR" is a credit. It is a crore only in rupees.
  const tokens = tokenise(withOwnSign(currency === "INR" ? own : own.replace(/(?<=\d\.\d\d ?)CR\b/g, "- "), currency));
  const named = currencyFinder(currency);
  const currencyOf = (word: string): string | undefined => (word === OWN_SIGN ? currency : named(word));
  const words: Word[] = [];
  let [sentence, floor] = [0, 0];
  for (let index = 0; index < tokens.length; ) {
    const token = tokens[index] as Token;
    const numeral = numeralAt(tokens, index);
    if (!numeral || !Number.isFinite(numeral.value)) {
      const implied = IMPLIED.get(token.text);
      // A row of dots or dashes says no more than one of them.
      const isRepeat = token.kind === "mark" && token.text === words.at(-1)?.text;
      const figure = implied === undefined ? undefined : ({ kind: "implied", value: implied } as const);
      const { start, end, glued: isGlued } = token;
      if (!isRepeat) words.push({ text: token.text, start, end, isGlued, sentence, figure });
      if (endsSentence(tokens, index++) && words.at(-1)?.sentence === sentence) sentence++;
      continue;
    }
    const afterShares = endOfShares(tokens, index);
    if (afterShares > index) {
      const span = { start: token.start, end: tokens[afterShares - 1]?.end ?? token.end };
      const figure = { kind: "percent", value: NUMBER_WORDS.get(token.text) ?? numeral.value } as const;
      words.push({ text: token.text, ...span, isGlued: token.glued, sentence, figure });
      index = floor = afterShares;
      continue;
    }
    const amount = draftOf(tokens, index, numeral);
    readPrefix(amount, tokens, currencyOf, floor);
    readSuffix(amount, tokens, currencyOf, currency === "INR");
    // A unit stays a word of its own, for the reader to see.
    const coins = coinsAfter(tokens, amount);
    const to = coins?.next ?? (amount.kind === "measure" ? numeral.next : amount.to);
    if (coins) amount.value = tidy(amount.value + coins.value / 100);
    const [first, last] = [tokens[amount.from] as Token, tokens[to - 1] as Token];
    while ((words.at(-1)?.start ?? -1) >= first.start) sentence = words.pop()?.sentence ?? sentence;
    const letters =
      first.text === OWN_SIGN ? /[A-Z]*$/.exec(text.slice(Math.max(0, first.start - 2), first.start))?.[0] : "";
    const span = { start: first.start - (letters?.length ?? 0), end: last.end };
    words.push({ text: token.text, ...span, isGlued: first.glued, sentence, figure: figureOf(amount, token) });
    index = floor = to;
  }
  return { text, words, tokens };
}

/** The fifty of "five pounds fifty". */
function coinsAfter(tokens: readonly Token[], { kind, inWords, value, to }: AmountDraft): Numeral | undefined {
  const coins = kind === "money" && inWords && value < 100 && tokens[to]?.kind === "word" && numeralAt(tokens, to);
  const isCoins = coins && coins.value >= 10 && coins.value < 100 && !UNITS.has(tokens[coins.next]?.text ?? "");
  return isCoins ? coins : undefined;
}

/** "50/50" and "40/30/30" are shares of a whole, and stand for the first of them. The same index if there are none. */
function endOfShares(tokens: readonly Token[], index: number): number {
  const shareAt = (at: number): number => {
    const text = tokens[at]?.text ?? "";
    return /^[1-9]\d?$/.test(text) ? Number(text) : (NUMBER_WORDS.get(text) ?? Infinity);
  };
  const mark = tokens[index]?.kind === "word" ? "-" : "/";
  if (tokens[index]?.glued && tokens[index - 1]?.text !== "(") return index;
  let [sum, next] = [shareAt(index), index + 1];
  for (; sum <= 100 && tokens[next]?.text === mark && tokens[next]?.glued; next += 2) sum += shareAt(next + 1);
  return sum === 100 && next > index + 1 ? next : index;
}

/** "AED500" and "R69" would be words, and their sums lost. The letters become one sign, at the same offsets. */
function withOwnSign(text: string, currency: string | undefined): string {
  if (currency === undefined || !/^[A-Z]{3}$/.test(currency)) return text;
  const letters = new RegExp(`\\b(?:${currency}${LETTER_SIGNS.get(currency) ?? ""})(?=\\d)`, "g");
  return text.replace(letters, (sign) => OWN_SIGN.padStart(sign.length));
}

function figureOf({ kind, value, alternative, currency, scaled, inWords }: AmountDraft, digits: Token): Figure {
  // In a currency with three decimal places, "7.479" is a little over seven.
  const isDecimal = minorDigits(currency) === 3 && alternative !== undefined && digits.text.includes(".");
  return {
    kind: kind === "measure" ? "bare" : kind,
    value: isDecimal ? Math.min(value, alternative) : value,
    alternative: isDecimal ? undefined : alternative,
    currency,
    isScaled: scaled,
    isInWords: inWords,
  };
}

function endsSentence(tokens: readonly Token[], index: number): boolean {
  const [before, token, after] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  if (token?.kind === "break") return true;
  if (token?.kind !== "mark" || !".!?;".includes(token.text) || after?.kind === "break") return false;
  if (token.text !== ".") return !after?.glued || after.kind === "word";
  return token.glued && before?.text !== "." && !after?.glued && !ABBREVIATIONS.has(before?.text ?? "");
}

/** The unit that a count is in: the word after it, or one just before it, as in "months 1-12". */
export function unitAt(words: readonly Word[], index: number): { name: string; isBefore: boolean } | undefined {
  const word = words[index];
  const unitOf = (at: number): string | undefined => {
    const { text = "", sentence } = words[at] ?? {};
    if (sentence !== word?.sentence) return undefined;
    return /^(?:annual|yearly)/.test(text) ? "year" : text === "monthly" ? "month" : UNITS.get(text);
  };
  const own = word?.figure?.kind === "implied" && word.text !== "quarter" ? unitOf(index) : undefined;
  if (own) return { name: own, isBefore: false };
  const behind = (): { name: string; isBefore: boolean } | undefined => {
    const name = unitOf(index - (["-", "to", "through", "and", "&"].includes(words[index - 1]?.text ?? "") ? 3 : 1));
    return name === undefined || word?.figure?.kind === "implied" ? undefined : { name, isBefore: true };
  };
  for (let at = index + 1; at <= index + 3; at++) {
    const name = unitOf(at);
    if (name) return { name, isBefore: false };
    const { text = "", figure } = words[at] ?? {};
    // "Five (5) years", "half a month".
    if (
      (text === "(" && words[at + 1]?.figure?.value === word?.figure?.value) ||
      (text === "a" && word?.text === "half")
    ) {
      const name = unitOf(at + (text === "a" ? 1 : 3));
      if (name) return { name, isBefore: false };
    }
    if (
      (figure && figure.kind !== "implied") ||
      /^[^\p{L}+-]|[^s]s$|^(?:per|a|at|for|and|then|x|on|in|from|by|to|over|within|after)$/u.test(text)
    )
      break;
  }
  return behind();
}

/** The period that is written straight after a sum: "/wk", "per seat per month", "a year", "pcm". */
export function writtenPeriod(words: readonly Word[], index: number): string | undefined {
  for (let at = index + 1; at < index + 6; at += 2) {
    const [link = "", noun = ""] = [words[at]?.text, words[at + 1]?.text];
    if (isPeriod(RATES.get(link))) return RATES.get(link);
    if (!["/", "per", "a", "each", "every"].includes(link)) return undefined;
    if (isPeriod(UNITS.get(noun))) return UNITS.get(noun);
  }
  return undefined;
}

/** Whether a sum is written as the price of each of something: "50 per step", "50 each", "40 h × 72". */
export function isWrittenAsRate(words: readonly Word[], index: number): boolean {
  const isMultiplied =
    ["×", "x", "à", "@"].includes(words[index - 1]?.text ?? "") &&
    words.slice(Math.max(0, index - 4), index).some(({ figure }) => figure?.kind === "bare" && figure.value > 1);
  const after = words.slice(index + 1, index + 3).map(({ text }) => text);
  const isForOne =
    after[0] === "a" && words[index]?.figure?.kind === "money" && words[index + 2]?.sentence === words[index]?.sentence;
  // The name may come between: "$9 processing fee per payment".
  const rest = words.slice(index + 1, index + 5);
  const end = rest.findIndex(({ text, figure }) => figure !== undefined || text === "per" || !/^\p{L}/u.test(text));
  const isPer = rest[end]?.text === "per";
  return (
    isMultiplied ||
    isForOne ||
    isPer ||
    ["per", "each", "apiece"].includes(after[0] ?? "") ||
    after.join(" ") === "for each"
  );
}

/** The sentence or line that a word is in. */
export function sentenceAround(words: readonly Word[], index: number): Span {
  const sentence = words[index]?.sentence;
  let [first, last] = [index, index];
  while (first > 0 && words[first - 1]?.sentence === sentence) first--;
  while (words[last + 1]?.sentence === sentence && !words[last + 1]?.text.startsWith("\n")) last++;
  return { start: words[first]?.start ?? 0, end: words[last]?.end ?? 0 };
}
