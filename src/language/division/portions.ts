import type { Span } from "../reading.ts";
import { AFTER_BARE_NUMBER, QUANTIFIERS, UNCOUNTED } from "./vocabulary.ts";
import type { Items, Word } from "./words.ts";

/** `other` is what the same message leaves of the item, and `some` names no amount. */
export type Quantity = number | "all" | "half" | "other" | "some";

/** A phrase that names part of what is being divided: "two of the hats", "the rest", "one of each". */
export interface Portion extends Span {
  /** `unsaid` is an item that the talk must supply, as in "I take 2". */
  readonly of: "item" | "unsaid" | "rest" | "each";
  readonly item?: string;
  readonly quantity: Quantity;
  /** "One more" is 1, and "one less" is -1. */
  readonly change?: 1 | -1;
  /** Whether the amount was spelt out, as it is in "all the water" and not in "the water". */
  readonly isExact: boolean;
  /** The words `from` up to, but not including, `to`. */
  readonly from: number;
  readonly to: number;
}

export function isUncounted(item: string | undefined): boolean {
  return item !== undefined && UNCOUNTED.has(item.toLowerCase());
}

const MAX_QUANTIFIERS = 8;

export function portionsOf(words: readonly Word[], items: Items): Portion[] {
  const portions: Portion[] = [];
  const countsFollow = doCountsFollow(words);
  for (let at = 0; at < words.length; at++) {
    const portion = portionAt(words, at, items, countsFollow);
    if (!portion) continue;
    portions.push(portion);
    at = portion.to - 1;
  }
  return portions;
}

/** "food 2, water 1" or "food: 2". */
function doCountsFollow(words: readonly Word[]): boolean {
  const first = words.findIndex(({ text }) => text === "@");
  const isCounted = (at: number): boolean => countAfter(words, at) !== undefined;
  return (
    first >= 0 &&
    words[first - 1]?.text !== "#" &&
    isCounted(first) &&
    isCounted(words.findLastIndex(({ text }) => text === "@"))
  );
}

function countAfter(words: readonly Word[], item: number): number | undefined {
  const at = /^[:=x-]$/.test(words[item + 1]?.text ?? "") ? item + 2 : item + 1;
  return words[at]?.text === "#" ? at : undefined;
}

function portionAt(words: readonly Word[], from: number, items: Items, countsFollow: boolean): Portion | undefined {
  const kinds = new Set<string>();
  let number: number | undefined;
  let at = from;
  for (; at < from + MAX_QUANTIFIERS; at++) {
    const word = words[at];
    if (word?.number !== undefined) {
      // In "2 of the 3 hats" the first number is the amount, and in "the other one" none is.
      if (number !== undefined && !kinds.has("of")) break;
      number ??= word.number;
      if (words[at + 1]?.text === "or" && words[at + 2]?.text === "#") at += 2;
    } else if (word && QUANTIFIERS.has(word.text))
      kinds.add(word.text === "of" ? "of" : (QUANTIFIERS.get(word.text) ?? ""));
    else break;
  }
  const { text: next = ",", item, isPlural } = words[at] ?? {};
  if (at === from && item === undefined && next !== "everything" && next !== "whatever" && next !== "nothing")
    return undefined;
  const change = kinds.has("more") || kinds.has("another") ? 1 : kinds.has("less") ? -1 : undefined;
  const make = (of: Portion["of"], quantity: Quantity, to: number, isExact = true): Portion => {
    const span = { start: words[from]?.start ?? 0, end: words[to - 1]?.end ?? 0 };
    return {
      of,
      item,
      quantity,
      change: typeof quantity === "number" ? change : undefined,
      isExact,
      from,
      to,
      ...span,
    };
  };

  if (item !== undefined) {
    const count = countsFollow ? countAfter(words, at) : undefined;
    if (count !== undefined) return make("item", words[count]?.number ?? 0, count + 1);
    const to = QUANTIFIERS.get(words[at + 1]?.text ?? "") === "measure" ? at + 2 : at + 1;
    const stated = number ?? quantityOf(kinds, isPlural === true);
    if (stated !== undefined) return make("item", stated, to);
    if (isUncounted(item) && !kinds.has("the")) return make("item", "some", to, false);
    return make("item", isPlural || kinds.has("the") || items[item] === 1 ? "all" : 1, to, false);
  }
  if (next === "nothing")
    return at === from && words[at + 1]?.text !== "else" ? make("each", 0, at + 1, false) : undefined;
  if (next === "everything" || next === "whatever" || (next === "else" && kinds.has("all"))) {
    if (next === "whatever" && !words.slice(at, at + 4).some(({ text }) => /^(left|else|remains)$/.test(text)))
      return undefined;
    return make("rest", "all", words[at + 1]?.text === "else" ? at + 2 : at + 1);
  }
  if (next === "each" && number !== undefined && kinds.has("of")) return make("each", number, at + 1);
  const to = kinds.has("of") && /^(them|it)$/.test(next) ? at + 1 : at;
  if (words[from]?.text === "other") return undefined;
  if (kinds.has("rest") && !kinds.has("one") && !(words[at - 1]?.text === "other" && !AFTER_BARE_NUMBER.has(next))) {
    const isOfOneItem = number !== undefined ? !kinds.has("measure") : words[at - 1]?.text === "other" || to > at;
    return isOfOneItem ? make("unsaid", "other", to) : make("rest", "all", to);
  }
  if (kinds.has("all") && (/^(but|except)$/.test(next) || words[from - 1]?.text === "it"))
    return make("rest", "all", at);
  const quantity = number ?? (kinds.has("all") ? "all" : undefined);
  return quantity !== undefined &&
    AFTER_BARE_NUMBER.has(next) &&
    !(quantity === "all" && /^(i|you|we|that)$/.test(next))
    ? make("unsaid", quantity, to)
    : undefined;
}

function quantityOf(kinds: ReadonlySet<string>, isPlural: boolean): Quantity | undefined {
  if (kinds.has("none")) return 0;
  if (kinds.has("couple")) return 2;
  if (kinds.has("vague")) return "some";
  if (kinds.has("half")) return "half";
  if (kinds.has("rest")) return "other";
  if (kinds.has("all")) return "all";
  if (kinds.has("another") || (kinds.has("one") && (!isPlural || kinds.has("of")))) return 1;
  return kinds.has("more") || kinds.has("less") ? "some" : undefined;
}
