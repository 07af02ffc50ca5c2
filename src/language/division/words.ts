import { labelOf } from "../../deal/context.ts";
import { numeralAt } from "../parse/numbers.ts";
import type { Token } from "../parse/tokens.ts";
import type { Span } from "../reading.ts";
import { FILLERS, FUNCTION_WORDS } from "../words/grammar.ts";
import { QUANTIFIERS, SLIPS, SYNONYMS, UNCOUNTED } from "./vocabulary.ts";

export type Items = Readonly<Record<string, number>>;

/** A word, a mark that matters, a number (`#`) or the name of an item (`@`). */
export interface Word extends Span {
  readonly text: string;
  readonly number?: number;
  readonly item?: string;
  readonly isPlural?: boolean;
}

export interface Sentence {
  readonly words: readonly Word[];
  readonly texts: readonly string[];
  readonly isQuestion: boolean;
  /** It starts another of several proposals: "Option B: ...". */
  readonly isOption: boolean;
}

/** No one writes a sentence this long. Cutting there keeps all later work linear. */
const MAX_SENTENCE_WORDS = 120;
const MAX_NAME_WORDS = 4;
const KEPT_FILLERS = new Set(["just", "also"]);
const MARKS = new Map(
  Object.entries({ ",": ",", ":": ":", "-": "-", "=": "=", "&": "and", "+": "and", "/": ",", "👍": "👍" }),
);

function singularOf(word: string): string {
  return word.length < 4
    ? word
    : word
        .replace(/ies$/, "y")
        .replace(/(x|ch|sh|ss|o)es$/, "$1")
        .replace(/([^s])s$/, "$1")
        .replace(/ie$/, "y");
}

const namesByItems = new WeakMap<Items, ReadonlyMap<string, string>>();

/** Every name for each item, in the singular, with `_` between words. "Tennis racket" is also "racket" if none else is. */
function namesOf(items: Items): ReadonlyMap<string, string> {
  const known = namesByItems.get(items);
  if (known) return known;
  const full = Object.keys(items).map(
    (item) =>
      [
        labelOf(item)
          .toLowerCase()
          .split(/[\s-]+/)
          .map(singularOf)
          .join("_"),
        item,
      ] as const,
  );
  const headOf = (name: string): string => name.slice(name.lastIndexOf("_") + 1);
  const heads = full.map(([name, item]) => [headOf(name), item] as const);
  const lone = heads.filter(([head]) => heads.filter(([other]) => other === head).length === 1);
  const others = full.flatMap(([name, item]) =>
    [...(SYNONYMS.find((set) => set.has(name)) ?? [])].map((other) => [other, item] as const),
  );
  const names = new Map([...others, ...lone, ...full]);
  namesByItems.set(items, names);
  return names;
}

export function sentencesOf(tokens: readonly Token[], items: Items): Sentence[] {
  const names = namesOf(items);
  const longest = Math.min(MAX_NAME_WORDS, Math.max(1, ...[...names.keys()].map((name) => name.split("_").length)));
  const sentences: Sentence[] = [];
  let words: Word[] = [];
  const end = (isQuestion: boolean): void => {
    const isOption = words[0]?.text === "option" && words[2]?.text === ":";
    if (isOption) words = words.slice(3);
    if (words.length > 0) sentences.push({ words, texts: words.map(({ text }) => text), isQuestion, isOption });
    words = [];
  };
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    if (!token) break;
    if (words.length >= MAX_SENTENCE_WORDS) end(false);
    const found =
      itemAt(tokens, at, names, longest) ?? numberAt(tokens, at) ?? misspeltItem(token, at, words.at(-1), names);
    if (found) {
      const slip = found.word.item === undefined ? undefined : SLIPS.get(words.at(-1)?.text ?? "");
      const last = words.at(-1);
      if (last && slip && (last.text !== "on" || !(found.word.isPlural || UNCOUNTED.has(found.word.item ?? "")))) {
        words[words.length - 1] = { ...last, text: "#", number: Number(slip) };
      }
      // "$60" is "60 dollars".
      const isSign = token.kind === "mark" && tokens[at + 1]?.kind === "number";
      const amount = isSign ? numberAt(tokens, at + 1) : undefined;
      words.push(...(amount ? [amount.word, { ...found.word, end: amount.word.end }] : [found.word]));
      at = (amount ?? found).next - 1;
    } else if (token.kind === "word") {
      if (!FILLERS.has(token.text) || KEPT_FILLERS.has(token.text))
        words.push(
          token.text.length > 8 && isOneSlipFrom(token.text, "everything", true)
            ? { ...token, text: "everything" }
            : token,
        );
    } else if (".!?;".includes(token.text) || (token.kind === "break" && !continuesList(words, tokens[at + 1])))
      end(token.text === "?");
    else if (MARKS.has(token.text)) words.push({ ...token, text: MARKS.get(token.text) ?? "" });
  }
  end(false);
  return sentences;
}

/** "I get:" and the lines under it are one sentence. */
function continuesList(words: readonly Word[], next: Token | undefined): boolean {
  return words.length > 0 && (next?.kind === "number" || next?.text === "-" || next?.text === "•");
}

interface Found {
  readonly word: Word;
  readonly next: number;
}

function itemAt(
  tokens: readonly Token[],
  at: number,
  names: ReadonlyMap<string, string>,
  longest: number,
): Found | undefined {
  let found: Found | undefined;
  let name = "";
  for (let length = 1; length <= longest; length++) {
    const token = tokens[at + length - 1];
    if (!token) break;
    const singular = singularOf(token.text);
    name = length === 1 ? singular : `${name}_${singular}`;
    const item = names.get(name);
    const span = { start: tokens[at]?.start ?? 0, end: token.end };
    if (item !== undefined)
      found = { word: { text: "@", item, isPlural: token.text.endsWith("s"), ...span }, next: at + length };
  }
  return found;
}

function numberAt(tokens: readonly Token[], at: number): Found | undefined {
  const token = tokens[at];
  const numeral = token && !QUANTIFIERS.has(token.text) ? numeralAt(tokens, at) : undefined;
  if (!token || !numeral) return undefined;
  const end = tokens[numeral.next - 1]?.end ?? token.end;
  return { word: { text: "#", number: numeral.value, start: token.start, end }, next: numeral.next };
}

/** A kind of the item ("basketballs"), or a slip of one letter where an item is expected ("2 boks"). */
function misspeltItem(
  token: Token,
  at: number,
  before: Word | undefined,
  names: ReadonlyMap<string, string>,
): Found | undefined {
  const { text, start, end } = token;
  if (token.kind !== "word" || text.length < 3 || text.length > 30 || FUNCTION_WORDS.has(text) || QUANTIFIERS.has(text))
    return undefined;
  const singular = singularOf(text);
  const isExpected = before?.text === "#" || /^(all|the|one)$/.test(QUANTIFIERS.get(before?.text ?? "") ?? "");
  for (const [name, item] of names) {
    const isKind = name.length > 3 && singular.endsWith(name) && item.toLowerCase().includes(name);
    if (
      isKind ||
      (isExpected &&
        (isOneSlipFrom(singular, name, before?.text === "#") || isOneSlipFrom(text, `${name}s`, before?.text === "#")))
    ) {
      return { word: { text: "@", item, isPlural: text.endsWith("s"), start, end }, next: at + 1 };
    }
  }
  return undefined;
}

/** One letter added, dropped or swapped. A changed one gives a real word too often, unless a number comes before. */
function isOneSlipFrom(typed: string, name: string, mayChange: boolean): boolean {
  if (typed[0] !== name[0] || Math.abs(typed.length - name.length) > 1) return false;
  let at = 0;
  while (at < typed.length && typed[at] === name[at]) at++;
  const [rest, wanted] = [typed.slice(at), name.slice(at)];
  if (rest.slice(1) === wanted || rest === wanted.slice(1)) return true;
  const isSwap = rest[0] === wanted[1] && rest[1] === wanted[0] && rest.slice(2) === wanted.slice(2);
  return isSwap || ((mayChange || name.length > 5) && rest.slice(1) === wanted.slice(1));
}
