import { minorDigits } from "../../deal/money.ts";
import { FUNCTION_WORDS, PAST_VERBS } from "../words/grammar.ts";
import { CURRENCIES, MINOR_UNITS, PERIODS, UNITS } from "../words/quantities.ts";
import type { Amount, AmountDraft } from "./amount.ts";
import { readPrefix, readRates, readSuffix } from "./amount-marks.ts";
import { labelEnd } from "./labels.ts";
import { type Numeral, numeralAt, textAt, tidy } from "./numbers.ts";
import type { Token } from "./tokens.ts";

const NO_RATES: readonly string[] = [];

/** Tells which currency a word names. `currency` is the negotiation's own, which may be an invented one. */
export function currencyFinder(currency: string | undefined): (word: string) => string | undefined {
  const ownName = currency?.toLowerCase();
  return (word) =>
    // Outside South Africa, "R1200" is a motorcycle.
    word === "r" && currency !== "ZAR"
      ? undefined
      : (CURRENCIES.get(word) ?? (word === ownName ? currency : undefined));
}

/** Every amount in the text, in order. */
export function findAmounts(text: string, tokens: readonly Token[], currency?: string): Amount[] {
  const currencyOf = currencyFinder(currency);
  const amounts: AmountDraft[] = [];
  for (let index = 0; index < tokens.length; ) {
    const numeral = numeralAt(tokens, index) ?? articleAsOne(tokens, index);
    if (!numeral) {
      index++;
      continue;
    }
    const last = amounts.at(-1);
    const amount = draftOf(tokens, index, numeral);
    readPrefix(amount, tokens, currencyOf, last?.to ?? 0);
    const isUnmarked = amount.kind === "bare" && !amount.inWords && !currencyOf(textAt(tokens, numeral.next));
    const label = isUnmarked && !startsRangeTop(tokens, last, index) ? labelEnd(text, tokens, index) : index;
    if (label > index || Number.isNaN(numeral.value)) {
      index = Math.max(label, index + 1);
      continue;
    }
    readSuffix(amount, tokens, currencyOf, currency === "INR");
    if (amount.kind !== "measure") readRates(amount, tokens);
    // In a currency with three decimal places, "7.479" is a little over seven.
    if (minorDigits(amount.currency) === 3 && amount.alternative !== undefined && tokens[index]?.text.includes(".")) {
      [amount.value, amount.alternative] = [Math.min(amount.value, amount.alternative), undefined];
    }
    amount.start = tokens[amount.from]?.start ?? 0;
    amount.end = tokens[amount.to - 1]?.end ?? 0;
    index = amount.to;
    if (isPronounOne(amount, tokens) || isFrequency(amount, last, tokens)) continue;
    if (!last || !(joinRange(last, amount, tokens) || joinCents(last, amount, tokens))) amounts.push(amount);
  }
  return amounts;
}

export function draftOf(
  tokens: readonly Token[],
  from: number,
  { value, alternative, scale, next }: Numeral,
): AmountDraft {
  return {
    kind: "bare",
    value,
    alternative,
    high: undefined,
    currency: undefined,
    unit: undefined,
    per: NO_RATES,
    scaled: scale >= 1000,
    isFurther: false,
    inWords: tokens[from]?.kind === "word",
    from,
    to: next,
    start: 0,
    end: 0,
  };
}

/** "A fortnight", "half a year", "a couple of weeks". */
function articleAsOne(tokens: readonly Token[], index: number): Numeral | undefined {
  const text = textAt(tokens, index);
  if (text !== "a" && text !== "an" && text !== "half") return undefined;
  // "Twice a year" says how often, not how long.
  if (["times", "once", "twice"].includes(textAt(tokens, index - 1))) return undefined;
  const isCouple = textAt(tokens, index + 1) === "couple";
  let next = index + (text === "half" || isCouple ? 2 : 1);
  if (isCouple && textAt(tokens, next) === "of") next++;
  const unit = UNITS.get(textAt(tokens, textAt(tokens, next) === "full" ? next + 1 : next));
  if (unit === undefined || !PERIODS.has(unit) || unit === "night" || unit === "quarter") return undefined;
  if (text === "half") return { value: 0.5, scale: 1, next };
  return { value: isCouple ? 2 : 1, scale: 1, next };
}

/** "One" is mostly a pronoun, as in "this one". */
function isPronounOne(amount: Amount, tokens: readonly Token[]): boolean {
  if (!amount.inWords || amount.value !== 1 || amount.kind !== "bare" || amount.isFurther) return false;
  return (
    amount.unit === undefined ||
    PAST_VERBS.has(amount.unit) ||
    ["this", "that", "the", "no"].includes(textAt(tokens, amount.from - 1))
  );
}

/** The "a day" of "8 hours of work a day". */
function isFrequency(amount: Amount, last: Amount | undefined, tokens: readonly Token[]): boolean {
  const isArticle = textAt(tokens, amount.from) === "a" && amount.kind === "measure" && amount.value === 1;
  return (
    isArticle &&
    last?.kind === "measure" &&
    amount.from - last.to <= 2 &&
    !FUNCTION_WORDS.has(textAt(tokens, amount.from - 1)) &&
    tokens[amount.from - 1]?.kind === "word"
  );
}

function startsRangeTop(tokens: readonly Token[], last: Amount | undefined, index: number): boolean {
  return last?.to === index - 1 && ["-", "/"].includes(textAt(tokens, index - 1)) && tokens[index]?.glued === true;
}

/** Widens `low` to a range if `high` is its top: "10-12k", "between 40 and 50", "2 to 3 weeks". */
function joinRange(low: AmountDraft, high: Amount, tokens: readonly Token[]): boolean {
  if (high.from !== low.to + 1 || low.high !== undefined) return false;
  const joiner = textAt(tokens, low.to);
  const opener = textAt(tokens, low.from - 1);
  const isDash = joiner === "-" && !(low.kind === "measure" && !tokens[low.to]?.glued);
  const isJoined = isDash || (joiner === "to" && opener !== "from") || (joiner === "and" && opener === "between");
  if (!isJoined || (low.kind !== "bare" && high.kind !== "bare" && low.kind !== high.kind)) return false;
  if (low.kind === "measure" && low.unit !== high.unit) return false;
  const bottom = high.scaled && !low.scaled && low.value * 1000 <= high.value ? low.value * 1000 : low.value;
  if (high.value <= bottom || high.value > 4 * bottom) return false;
  const kind = high.kind === "bare" ? low.kind : high.kind;
  const { from, start, currency = high.currency } = low;
  Object.assign(low, high, { kind, value: bottom, high: high.value, alternative: undefined, currency, from, start });
  return true;
}

/** "Twelve dollars and fifty cents". */
function joinCents(whole: AmountDraft, cents: Amount, tokens: readonly Token[]): boolean {
  const isNext = cents.from === whole.to || (cents.from === whole.to + 1 && textAt(tokens, whole.to) === "and");
  if (!isNext || whole.kind !== "money" || !MINOR_UNITS.has(textAt(tokens, cents.to - 1))) return false;
  Object.assign(whole, { value: tidy(whole.value + cents.value), to: cents.to, end: cents.end });
  return true;
}
