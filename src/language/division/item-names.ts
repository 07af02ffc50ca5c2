import { labelOf } from "../../deal/context.ts";
import { type Token, tokenise } from "../parse/tokens.ts";
import { FUNCTION_WORDS } from "../words/grammar.ts";
import { QUANTIFIERS, SLIPS, SYNONYMS } from "./vocabulary.ts";

export type Items = Readonly<Record<string, number>>;

/** Every name for each item: its words in the singular, joined by `_`. */
export interface ItemNames {
  readonly items: ReadonlyMap<string, string>;
  /** The starts of the names that have several words. */
  readonly starts: ReadonlySet<string>;
}

/** With more names than this, one is too likely to be a slip away from any word. */
const MAX_NAMES_TO_GUESS_FROM = 60;

const known = new WeakMap<Items, ItemNames>();

/** A form that the singular and the plural share. It need not be a word: "cookies" and "cookie" are both "cooky". */
function stemOf(word: string): string {
  if (word.length < 4 || !/[se]$/.test(word)) return word;
  return word.replace(/ies?$/, "y").replace(/(x|ch|sh|ss|o)es?$|([^s])s$/, "$1$2");
}

/** "Tennis racket" is also "racket", if no other item is. */
export function namesOf(items: Items): ItemNames {
  const cached = known.get(items);
  if (cached) return cached;
  const spelt = Object.keys(items).map((item) => ({
    item,
    words: tokenise(labelOf(item)).map(({ text }) => stemOf(text)),
  }));
  const byLastWord = new Map<string, string | null>();
  for (const { item, words } of spelt) {
    const last = words.at(-1) ?? "";
    byLastWord.set(last, byLastWord.has(last) || /^\d/.test(last) ? null : item);
  }
  const names = new Map<string, string>();
  for (const { item, words } of spelt) {
    for (const other of SYNONYMS.find((set) => set.has(words.join("_"))) ?? []) names.set(other, item);
  }
  for (const [word, item] of byLastWord) if (item !== null) names.set(word, item);
  for (const { item, words } of spelt)
    names.set(words.join("_"), item).set(words.filter((word) => word !== "-").join("_"), item);
  // A name too short to have a stem, such as "X".
  for (const [name, item] of [...names])
    if (name.length < 3 && /^\w/.test(name) && !FUNCTION_WORDS.has(`${name}s`)) names.set(`${name}s`, item);
  const starts = [...names.keys()].flatMap((name) => [...name.matchAll(/_/g)].map(({ index }) => name.slice(0, index)));
  const made = { items: names, starts: new Set(starts) };
  known.set(items, made);
  return made;
}

/** The item whose longest name starts at this token, and the token after that name. */
export function itemAt(
  tokens: readonly Token[],
  at: number,
  names: ItemNames,
): { item: string; next: number } | undefined {
  let found: { item: string; next: number } | undefined;
  let name = stemOf(tokens[at]?.text ?? "");
  for (let next = at + 1; ; next++) {
    const item = names.items.get(name);
    if (item !== undefined) found = { item, next };
    if (!names.starts.has(name)) return found;
    name += `_${stemOf(tokens[next]?.text ?? "")}`;
  }
}

/** A kind of an item ("basketballs"), or a slip of one letter where an item is expected ("2 boks"). */
export function itemMeantBy(word: string, before: string, { items }: ItemNames): string | undefined {
  if (word.length < 3 || items.size > MAX_NAMES_TO_GUESS_FROM || FUNCTION_WORDS.has(word) || QUANTIFIERS.has(word))
    return undefined;
  const stem = stemOf(word);
  const isCounted = before === "#" || before === "both" || (SLIPS.has(before) && before !== "on");
  const isExpected = isCounted || before === "the" || before === "a" || before === "all";
  for (const [name, item] of items) {
    if (name.length > 3 && stem.endsWith(name) && item.toLowerCase().includes(name)) return item;
    if (isExpected && (isOneSlipFrom(stem, name, isCounted) || isOneSlipFrom(word, `${name}s`, isCounted))) return item;
  }
  return undefined;
}

/** One letter added, dropped or swapped. In a short word a changed letter makes another word too often to count. */
export function isOneSlipFrom(typed: string, meant: string, mayChange = false): boolean {
  if (typed[0] !== meant[0] || Math.abs(typed.length - meant.length) > 1) return false;
  let at = 0;
  while (at < typed.length && typed[at] === meant[at]) at++;
  const [rest, wanted] = [typed.slice(at), meant.slice(at)];
  if (rest.slice(1) === wanted || rest === wanted.slice(1)) return true;
  const isSwap = rest[0] === wanted[1] && rest[1] === wanted[0] && rest.slice(2) === wanted.slice(2);
  return isSwap || ((mayChange || meant.length > 5) && rest.slice(1) === wanted.slice(1));
}
