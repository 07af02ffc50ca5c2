// Turns tokens into sentences in which every number is `#` and every item is `@`, so that one grammar fits any items.

import type { Span } from "../../record/reading.ts";
import { numeralAt } from "../parse/numbers.ts";
import type { Token } from "../parse/tokens.ts";
import { FILLERS } from "../words/grammar.ts";
import { type Items, isOneSlipFrom, itemAt, itemMeantBy, namesOf } from "./item-names.ts";
import { isUncounted, MARKS, QUANTIFIERS, SLIPS, TELLING_FILLERS } from "./vocabulary.ts";

export interface DivisionWord extends Span {
  readonly text: string;
  readonly number?: number;
  readonly item?: string;
  readonly isPlural?: boolean;
}

export interface Sentence {
  readonly words: readonly DivisionWord[];
  readonly texts: readonly string[];
  readonly isQuestion: boolean;
  /** It starts another of several proposals: "Option B: ...". */
  readonly isOption: boolean;
}

/** No one writes a sentence this long. Cutting there keeps all later work linear. */
const MAX_SENTENCE_WORDS = 120;

export function sentencesOf(tokens: readonly Token[], items: Items): Sentence[] {
  const sentences: Sentence[] = [];
  let words: DivisionWord[] = [];
  const end = (isQuestion: boolean): void => {
    const isOption = words[0]?.text === "option" && words[2]?.text === ":";
    if (isOption) words = words.slice(3);
    if (words.length > 0) sentences.push({ words, texts: words.map(({ text }) => text), isQuestion, isOption });
    words = [];
  };
  for (let at = 0; at < tokens.length; ) {
    const ends = endsSentence(tokens, at);
    if (ends || words.length >= MAX_SENTENCE_WORDS) end(tokens[at]?.text === "?");
    at = ends ? at + 1 : addWord(words, tokens, at, items);
  }
  end(false);
  return sentences;
}

/** "I get:" and the list under it are one sentence. */
function endsSentence(tokens: readonly Token[], at: number): boolean {
  const [token, next] = [tokens[at], tokens[at + 1]];
  if (token?.kind === "break") return !(next?.kind === "number" || next?.text === "-" || next?.text === "•");
  return token?.kind === "mark" && ".!?;".includes(token.text);
}

/** Adds what starts at a token, and gives the token after it. */
function addWord(words: DivisionWord[], tokens: readonly Token[], at: number, items: Items): number {
  const token = tokens[at];
  if (!token) return at + 1;
  const { text, start, kind } = token;
  const endOf = (next: number): number => tokens[next - 1]?.end ?? token.end;
  const names = namesOf(items);
  const named = itemAt(tokens, at, names);
  if (named) {
    // "$60" is "60 dollars".
    const amount = kind === "mark" ? numberAt(tokens, named.next, items) : undefined;
    const next = amount?.next ?? named.next;
    if (amount) words.push({ text: "#", number: amount.number, start, end: endOf(next) });
    addItem(words, named.item, tokens[named.next - 1]?.text ?? "", { start, end: endOf(next) });
    return next;
  }
  const amount = numberAt(tokens, at, items);
  if (amount) {
    words.push({ text: "#", number: amount.number, start, end: endOf(amount.next) });
    return amount.next;
  }
  const meant = kind === "word" ? itemMeantBy(text, words.at(-1)?.text ?? "", names) : undefined;
  if (meant !== undefined) addItem(words, meant, text, token);
  else if (kind === "mark" || kind === "break") {
    if (MARKS.has(text)) words.push({ ...token, text: MARKS.get(text) ?? text });
  } else if (isOneSlipFrom(text, "everything")) words.push({ ...token, text: "everything" });
  else if (!FILLERS.has(text) || TELLING_FILLERS.has(text)) words.push(token);
  return at + 1;
}

function addItem(words: DivisionWord[], item: string, written: string, { start, end }: Span): void {
  const isPlural = written.endsWith("s");
  const before = words.at(-1);
  const slip = SLIPS.get(before?.text ?? "");
  // "On hat" is one hat, but "on hats" and "on food" are about them.
  if (before && slip && (slip !== "1" || !(isPlural || isUncounted(item)))) {
    words[words.length - 1] = { ...before, text: "#", number: Number(slip) };
  }
  words.push({ text: "@", item, isPlural, start, end });
}

/** A percentage is a count only where there is one thing to divide. */
function numberAt(tokens: readonly Token[], at: number, items: Items): { number: number; next: number } | undefined {
  const numeral = QUANTIFIERS.has(tokens[at]?.text ?? "") ? undefined : numeralAt(tokens, at);
  if (!numeral || !Number.isFinite(numeral.value)) return undefined;
  const { value, next } = numeral;
  if (!/^(%|percent)$/.test(tokens[next]?.text ?? "")) return { number: value, next };
  const [total, ...others] = Object.values(items);
  return total === undefined || others.length > 0 ? undefined : { number: (value * total) / 100, next: next + 1 };
}
