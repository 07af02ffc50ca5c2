// Reads what is written around a number: its currency, scale, unit and rates. Each step widens the amount's tokens.
import { FUNCTION_WORDS } from "../words/grammar.ts";
import {
  DOLLAR_PREFIXES,
  FURTHER,
  MINOR_UNITS,
  MONEY_SCALES,
  RATES,
  UNIT_QUALIFIERS,
  UNITS,
} from "../words/quantities.ts";
import type { AmountDraft } from "./amount.ts";
import { halfAt, textAt, tidy } from "./numbers.ts";
import type { Token } from "./tokens.ts";

const MAX_RATES = 3;
/** A larger number after "net" is a net price, and no term of payment. */
const MAX_NET_DAYS = 180;

type CurrencyOf = (word: string) => string | undefined;

export function readPrefix(amount: AmountDraft, tokens: readonly Token[], currencyOf: CurrencyOf, floor: number): void {
  let at = amount.from - 1;
  const mark = textAt(tokens, at);
  if ((mark === "." && textAt(tokens, at - 1) === "rs") || (mark === ":" && textAt(tokens, at - 1).length === 3)) at--;
  const sign = textAt(tokens, at);
  // Names such as "pounds" follow their number.
  amount.currency = at >= floor && sign.length <= 3 ? currencyOf(sign) : undefined;
  if (amount.currency === undefined) return;
  const letters = textAt(tokens, at - 1);
  const country =
    (sign === "$" && tokens[at]?.glued && DOLLAR_PREFIXES.get(letters)) ||
    (letters.length === 3 && currencyOf(letters));
  if (country && at > floor) amount.currency = country;
  amount.from = country && at > floor ? at - 1 : at;
  amount.kind = "money";
}

export function readSuffix(
  amount: AmountDraft,
  tokens: readonly Token[],
  currencyOf: CurrencyOf,
  countsLakhs: boolean,
): void {
  const letter = tokens[amount.to];
  const isScale = letter?.glued || (countsLakhs && letter?.text === "l");
  const scale = letter && isScale && !amount.scaled ? MONEY_SCALES.get(letter.text) : undefined;
  const isUsual = scale === 1e6 ? !Number.isInteger(amount.value) : scale === 1e5 && countsLakhs;
  if (scale !== undefined && (amount.kind === "money" || isUsual || currencyOf(textAt(tokens, amount.to + 1)))) {
    amount.value = tidy((amount.alternative ?? amount.value) * scale);
    amount.alternative = undefined;
    amount.scaled = true;
    amount.to++;
  }
  if (textAt(tokens, amount.to) === "lpa" || textAt(tokens, amount.to - 1) === "lpa") amount.per = ["year"];
  // "18'400.–", "500,-" and "500/-" say that there are no cents.
  if (
    ".,/".includes(textAt(tokens, amount.to) || " ") &&
    textAt(tokens, amount.to + 1) === "-" &&
    tokens[amount.to + 1]?.glued
  ) {
    amount.to += 2;
    amount.kind = "money";
  }
  const country = DOLLAR_PREFIXES.get(textAt(tokens, amount.to));
  if (country === "USD" && textAt(tokens, amount.to + 1).startsWith("dollar")) amount.to++;
  const word = textAt(tokens, amount.to);
  const currency = currencyOf(word);
  const opensNext =
    tokens[amount.to + 1]?.kind === "number" &&
    !tokens[amount.to]?.glued &&
    (tokens[amount.to + 1]?.glued || word === "$" || !currencyOf(textAt(tokens, amount.to + 2)));
  const opensWithStop =
    word === "rs" && textAt(tokens, amount.to + 1) === "." && tokens[amount.to + 2]?.kind === "number";
  if (currency !== undefined && !opensNext && !opensWithStop) {
    if (amount.currency === undefined || currency !== "$") amount.currency = country ?? currency;
    amount.kind = "money";
    amount.to++;
  } else if (
    MINOR_UNITS.has(word) ||
    ((word === "p" || word === "c") && tokens[amount.to]?.glued && amount.kind === "bare")
  ) {
    amount.value = tidy(amount.value / 100);
    amount.kind = "money";
    amount.to++;
  } else if (
    word === "%" ||
    word === "percent" ||
    word === "pct" ||
    (word === "per" && textAt(tokens, amount.to + 1) === "cent")
  ) {
    amount.kind = "percent";
    amount.value = Math.min(amount.value, amount.alternative ?? amount.value);
    amount.to += word === "per" ? 2 : 1;
  } else if (amount.kind === "bare") readUnit(amount, tokens);
}

function readUnit(amount: AmountDraft, tokens: readonly Token[]): void {
  let at = amount.to;
  if (tokens[at]?.glued && (textAt(tokens, at) === "-" || textAt(tokens, at) === "+")) at++;
  if (UNIT_QUALIFIERS.has(textAt(tokens, at)) && UNITS.has(textAt(tokens, at + 1))) at++;
  amount.isFurther = FURTHER.has(textAt(tokens, amount.to)) || textAt(tokens, amount.from - 1) === "another";
  const token = tokens[at];
  const unit = token?.text === '"' && token.glued ? "inch" : UNITS.get(token?.text ?? "");
  if (unit !== undefined) {
    amount.kind = "measure";
    amount.unit = unit;
    amount.to = halfAt(tokens, at + 1);
    if (amount.to > at + 1) amount.value += 0.5;
  } else if (
    textAt(tokens, amount.from - (textAt(tokens, amount.from - 1) === "-" ? 2 : 1)) === "net" &&
    amount.value <= MAX_NET_DAYS &&
    !amount.scaled
  ) {
    amount.kind = "measure";
    amount.unit = "day";
  } else if (
    token?.kind === "word" &&
    !FUNCTION_WORDS.has(token.text) &&
    !RATES.has(token.text) &&
    !/[^e]ed$/.test(token.text)
  ) {
    amount.unit = token.text;
  }
}

/** "Per seat per month", "/mo", "a sack", "each". */
export function readRates(amount: AmountDraft, tokens: readonly Token[]): void {
  while (amount.per.length < MAX_RATES) {
    if (textAt(tokens, amount.to) === "gross") amount.to++;
    const word = textAt(tokens, amount.to);
    const noun = tokens[amount.to + 1];
    const unit = noun?.kind === "word" ? UNITS.get(noun.text) : undefined;
    const isArticle = word === "a" || word === "an";
    const namesRate =
      noun?.kind === "word" &&
      (word === "per" ||
        word === "/" ||
        ((word === "each" || word === "every") && unit !== undefined) ||
        (isArticle && (unit !== undefined || endsPhrase(tokens[amount.to + 2])) && !FUNCTION_WORDS.has(noun.text)));
    const period = word === "for" && noun?.text === "the" ? textAt(tokens, amount.to + 2) : "";
    if (period === "year" || period === "month") {
      amount.per = [...amount.per, period];
      amount.to += 3;
      return;
    }
    const isPerAnnum = word === "p" && noun?.text === "." && textAt(tokens, amount.to + 2) === "a";
    const rate = namesRate ? (unit ?? noun.text) : isPerAnnum ? "year" : RATES.get(word);
    if (rate === undefined || (word === "each" && textAt(tokens, amount.to + 1) === "round")) return;
    amount.per = [...amount.per, rate];
    amount.unit = undefined;
    amount.to += namesRate ? 2 : isPerAnnum ? 3 : 1;
  }
}

function endsPhrase(token: Token | undefined): boolean {
  return token?.kind !== "word" || FUNCTION_WORDS.has(token.text);
}
