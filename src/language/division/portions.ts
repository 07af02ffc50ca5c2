import type { Span } from "../../record/reading.ts";
import type { Items } from "./item-names.ts";
import { AFTER_BARE_NUMBER, isUncounted, QUANTIFIERS } from "./vocabulary.ts";
import type { DivisionWord } from "./words.ts";

/** `other` is what the same message leaves of the item, and `some` names no amount. */
export type Quantity = number | "all" | "half" | "other" | "some";

/** A phrase that names part of what is being divided: "two of the hats", "the rest", "one of each". */
export interface Portion extends Span {
  /** `unsaid` is an item that the negotiation must supply, as in "I take 2". */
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

const MAX_QUANTIFIERS = 8;

/** The words before a noun, such as "two of the extra". */
interface Lead {
  readonly kinds: ReadonlySet<string>;
  readonly number: number | undefined;
  readonly from: number;
  /** Where the noun is, or would be. */
  readonly noun: number;
}

type Meaning = Pick<Portion, "of" | "quantity" | "to"> & { readonly isVague?: boolean };

export function portionsOf(words: readonly DivisionWord[], items: Items): Portion[] {
  const portions: Portion[] = [];
  const countsFollow = doCountsFollow(words);
  for (let from = 0; from < words.length; from++) {
    const { text = "", start = 0 } = words[from] ?? {};
    if (!QUANTIFIERS.has(text) && !/^([#@]|everything|whatever|nothing)$/.test(text)) continue;
    const lead = leadAt(words, from);
    const item = words[lead.noun]?.item;
    const meaning = item === undefined ? withoutItem(words, lead) : withItem(words, lead, items[item], countsFollow);
    if (!meaning) continue;
    const { of, quantity, to, isVague } = meaning;
    const change = typeof quantity === "number" ? changeOf(lead) : undefined;
    portions.push({ of, item, quantity, change, isExact: !isVague, from, to, start, end: words[to - 1]?.end ?? start });
    from = to - 1;
  }
  return portions;
}

/** "food 2, water 1" or "food: 2". */
function doCountsFollow(words: readonly DivisionWord[]): boolean {
  const first = words.findIndex(({ text }) => text === "@");
  const isCounted = (at: number): boolean => countAfter(words, at) !== undefined;
  return (
    first >= 0 &&
    words[first - 1]?.text !== "#" &&
    isCounted(first) &&
    isCounted(words.findLastIndex(({ text }) => text === "@"))
  );
}

function countAfter(words: readonly DivisionWord[], item: number): number | undefined {
  const at = /^[:=x-]$/.test(words[item + 1]?.text ?? "") ? item + 2 : item + 1;
  return words[at]?.text === "#" ? at : undefined;
}

function leadAt(words: readonly DivisionWord[], from: number): Lead {
  const kinds = new Set<string>();
  let number: number | undefined;
  let noun = from;
  for (; noun < from + MAX_QUANTIFIERS; noun++) {
    const word = words[noun];
    const kind = QUANTIFIERS.get(word?.text ?? "");
    if (kind !== undefined) kinds.add(kind);
    else if (word?.number === undefined || (number !== undefined && !kinds.has("of"))) break;
    else {
      // In "2 of the 3 hats" and in "1 or 2 hats", the first number is the amount.
      number ??= word.number;
      if (words[noun + 1]?.text === "or" && words[noun + 2]?.text === "#") noun += 2;
    }
  }
  return { kinds, number, from, noun };
}

function changeOf({ kinds }: Lead): Portion["change"] {
  if (kinds.has("more") || kinds.has("another")) return 1;
  return kinds.has("less") ? -1 : undefined;
}

function withItem(
  words: readonly DivisionWord[],
  { kinds, number, noun }: Lead,
  total: number | undefined,
  countsFollow: boolean,
): Meaning {
  const count = countsFollow ? countAfter(words, noun) : undefined;
  if (count !== undefined) return { of: "item", quantity: words[count]?.number ?? 0, to: count + 1 };
  const { item, isPlural = false } = words[noun] ?? {};
  const to = QUANTIFIERS.get(words[noun + 1]?.text ?? "") === "measure" ? noun + 2 : noun + 1;
  const stated = number ?? quantityOf(kinds, isPlural);
  if (stated !== undefined) return { of: "item", quantity: stated, to };
  const bare = isUncounted(item) ? "some" : isPlural || total === 1 ? "all" : 1;
  return { of: "item", quantity: kinds.has("the") ? "all" : bare, to, isVague: true };
}

/** "Everything else", "the rest", "one of each", "the other two", or a bare number. */
function withoutItem(words: readonly DivisionWord[], { kinds, number, from, noun }: Lead): Meaning | undefined {
  const textAt = (at: number): string => words[at]?.text ?? ",";
  const next = textAt(noun);
  const rest = (to: number): Meaning => ({ of: "rest", quantity: "all", to });
  if (next === "nothing") {
    return noun === from && textAt(noun + 1) !== "else"
      ? { of: "each", quantity: 0, to: noun + 1, isVague: true }
      : undefined;
  }
  if (next === "whatever" && ![1, 2, 3].some((ahead) => /^(left|else|remains)$/.test(textAt(noun + ahead))))
    return undefined;
  if (next === "everything" || next === "whatever") return rest(textAt(noun + 1) === "else" ? noun + 2 : noun + 1);
  if (kinds.has("all") && next === "else") return rest(noun + 1);
  if (kinds.has("all") && (next === "but" || next === "except" || textAt(from - 1) === "it")) return rest(noun);
  if (next === "each" && number !== undefined && kinds.has("of")) return { of: "each", quantity: number, to: noun + 1 };

  const to = kinds.has("of") && (next === "them" || next === "it") ? noun + 1 : noun;
  const endsInOther = textAt(noun - 1) === "other";
  // "The other" is a share; "other things" and "the other day" are not.
  if (textAt(from) === "other" || (endsInOther && !AFTER_BARE_NUMBER.has(next))) return undefined;
  if (kinds.has("rest") && !kinds.has("one")) {
    const isOfOneItem = number === undefined ? endsInOther || to > noun : !kinds.has("measure");
    return isOfOneItem ? { of: "unsaid", quantity: "other", to } : rest(to);
  }
  if (!AFTER_BARE_NUMBER.has(next)) return undefined;
  if (number !== undefined) return { of: "unsaid", quantity: number, to };
  return kinds.has("all") && !/^(i|you|we|that)$/.test(next) ? { of: "unsaid", quantity: "all", to } : undefined;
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
