// Places each argument of a call: as words that are sent, as a term, as harmless, or else as not understood.
import { isRecord } from "../../../base/is-record.ts";
import { knownSpelling } from "../../../base/words.ts";
import { type Context, isMoneyIssue, isOptionIssue, issuesOf } from "../../../deal/context.ts";
import { fromMinor } from "../../../deal/money.ts";
import { own, type Terms, type Value } from "../../../deal/terms.ts";
import { readWrittenAmount } from "../../../deal/written-amount.ts";
import { PUBLIC_ACTS, type PublicAct } from "../../../record/turn.ts";
import { holdsNothing } from "../entry.ts";
import { wordsOfName } from "./names.ts";
import type { ArgumentMeaning, ToolMeaning } from "./tool-map.ts";

export interface PlacedArguments {
  /** All the words that leave, a subject first. */
  readonly text: string;
  readonly terms?: Terms;
  readonly act?: PublicAct;
  readonly tentative?: boolean;
  readonly reasoning?: string;
  readonly currency?: string;
  /** The paths of those that were not understood. */
  readonly unknown: readonly string[];
}

/** One plain value, however deep it lies. */
interface Leaf {
  /** Such as `order.items.price`. Places in lists are left out. */
  readonly path: string;
  readonly value: string | number | boolean;
  /** It is in a list of several, such as an order's lines. */
  readonly isOneOfMany: boolean;
}

const SUBJECT = /^(subject|title)( line)?$/;
const TEXT =
  /^((message|email|reply|html|text|plain) )?(message|text|body|content|html)( text| html)?$|^(msg|reply|response|notes?|comments?|memo|description|reason|justification|question|summary|signature|greeting)$/;
const PRIVATE = /^(reasoning|rationale|thoughts?|thinking|(internal|private) \w+)$/;
const ACT = /^(act|action|move|decision)$/;
const TENTATIVE = /^(tentative|subject to approval)$/;
const PRICE =
  /^((offer|offered|proposed|counter|counter ?offer|bid|quoted|agreed|final|new|unit|total|order|purchase) )?(price|amount|total)$|^(offer|bid|counter|counter ?offer|price per unit)$/;
const IN_MINOR_UNITS = / (in )?(cents|pence|minor( units)?)$/;
const CURRENCY_SUFFIX = / (usd|eur|gbp|cad|aud|chf|jpy|inr)$/;
const COUNT = /^(quantity|qty|count|units)$/;
/** Whom it goes to, and what it is about. */
const ADDRESSING =
  /(^| )(ids?|uuid|key|ts|sku|ref|reference|url|email|address|phone)$|^(to|cc|bcc|from|sender|recipients?|channel|thread|in reply to|reply all|is html|mime type|sent|unsent|(order|invoice|po|phone) number|name|(item|product|listing|seller|buyer|supplier|vendor|customer|recipient)( name)?)$/;
const MONEY = /[$€£¥₹]\s?\d|\d\s?([€£]|usd|eur|gbp|dollars|euros|pounds)/i;
/** An object such as `price: {amount: 680, currency: "USD"}` is named by its parent. */
const BARE_VALUE = /^(value|amount|cents)$/;

export function hasSumOfMoney(text: string): boolean {
  return MONEY.test(text);
}

export function placeArguments(given: unknown, context: Context, mapped?: ToolMeaning["arguments"]): PlacedArguments {
  const [subjects, texts, notes]: [string[], string[], string[]] = [[], [], []];
  const unknown = new Set<string>();
  const terms = new Map<string, Value>();
  const more: { act?: PublicAct; tentative?: boolean; currency?: string } = {};

  function placeTerm({ value, isOneOfMany }: Leaf, term: string, scale: (amount: number) => number): boolean {
    const stated = termValueOf(value, term, context, scale);
    if (stated === undefined) return false;
    if (!terms.has(term)) terms.set(term, stated);
    // Several lines, or two different values, do not make one offer.
    return !isOneOfMany && terms.get(term) === stated;
  }

  function placeCurrency(code: string): boolean {
    more.currency ??= context.currency ?? code.toUpperCase();
    return /^[a-z]{3}$/i.test(code) && more.currency === code.toUpperCase();
  }

  function placeAs(meaning: ArgumentMeaning, leaf: Leaf): boolean {
    const { value } = leaf;
    if (typeof meaning !== "string") {
      // Rounded, since 68000 × 0.01 is not exactly 680.
      return placeTerm(leaf, meaning.term, (amount) => Number((amount * (meaning.times ?? 1)).toPrecision(15)));
    }
    if (meaning === "text") texts.push(String(value));
    else if (meaning === "private") notes.push(String(value));
    else if (meaning === "act") {
      const act = wordsOfName(String(value)).replace(/^(counter( ?offer)?|propose)$/, "offer");
      more.act = PUBLIC_ACTS.find((known) => known === act);
      return more.act !== undefined;
    } else if (meaning !== "ignore") return placeTerm(leaf, meaning, (amount) => amount);
    return true;
  }

  function placeByName(leaf: Leaf): boolean {
    const { value } = leaf;
    const [last = "", parent = ""] = leaf.path.split(".").reverse().map(wordsOfName);
    const name =
      BARE_VALUE.test(last) && parent !== "" && !/^(terms|order|items?|payment)$/.test(parent)
        ? `${parent}${last === "cents" ? " cents" : ""}`
        : last;
    const plain = name.replace(IN_MINOR_UNITS, "").replace(CURRENCY_SUFFIX, "");
    const term = termNamed(plain, context);
    if (term !== undefined) {
      const code = CURRENCY_SUFFIX.exec(name)?.[1];
      const scale = (amount: number): number =>
        IN_MINOR_UNITS.test(name) ? fromMinor(context.currency, amount) : amount;
      // A bare "amount" or "price" inside `shipping` or `discount` is not the deal's.
      const isTheDeals =
        /^(|terms|offer|proposal|order|bid|quote|deal|payment|(line )?items?|lines|params|input|data|payload|details)$/.test(
          parent,
        ) || name !== last;
      return isTheDeals && placeTerm(leaf, term, scale) && (code === undefined || placeCurrency(code));
    }
    if (/^currency( code)?$/.test(name)) return placeCurrency(String(value));
    if (COUNT.test(name)) return Number(value) === 1 || Object.values(context.quantities ?? {}).includes(Number(value));
    if (TENTATIVE.test(name) && typeof value === "boolean") {
      more.tentative = value;
      return true;
    }
    if (ACT.test(name)) return placeAs("act", leaf);
    if (PRIVATE.test(name)) return placeAs("private", leaf);
    if (SUBJECT.test(name)) return subjects.push(String(value)) > 0;
    if (TEXT.test(name) && typeof value === "string") return placeAs("text", leaf);
    // A message "to the user" may be for the agent's own, or for whoever it chats with.
    if (/^(to|recipient)$/.test(name) && /^(user|owner|me)$/i.test(String(value))) return false;
    return (
      (ADDRESSING.test(name) || parent.endsWith("address")) &&
      placeAs(hasSumOfMoney(String(value)) ? "text" : "ignore", leaf)
    );
  }

  for (const leaf of leavesOf(given, "", false)) {
    const meaning = meaningAt(leaf.path, mapped);
    if (meaning !== "unknown" && (meaning === undefined ? placeByName(leaf) : placeAs(meaning, leaf))) continue;
    unknown.add(leaf.path);
    // Words may leave under any name, so they are checked too.
    if (typeof leaf.value === "string" && /\s/.test(leaf.value.trim())) texts.push(leaf.value);
  }
  return {
    text: [...new Set([...subjects, ...texts])].join("\n\n"),
    ...(terms.size > 0 && { terms: Object.fromEntries(terms) }),
    ...(notes.length > 0 && { reasoning: notes.join("\n") }),
    ...more,
    unknown: [...unknown],
  };
}

export function leavesOf(value: unknown, path = "", isOneOfMany = false): Leaf[] {
  if (holdsNothing(value)) return [];
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(item, path, isOneOfMany || value.length > 1));
  if (!isRecord(value)) return [{ path, value: value as Leaf["value"], isOneOfMany }];
  return Object.entries(value).flatMap(([name, inner]) =>
    leavesOf(inner, path ? `${path}.${name}` : name, isOneOfMany),
  );
}

/** The user's word on an argument, or on the nearest object that holds it. */
function meaningAt(path: string, mapped: ToolMeaning["arguments"]): ArgumentMeaning | undefined {
  if (!mapped) return undefined;
  const [nearest] = Object.keys(mapped)
    .filter((name) => name === path || path.startsWith(`${name}.`))
    .sort((a, b) => b.length - a.length);
  return nearest === undefined ? undefined : mapped[nearest];
}

/** The term that a name stands for. Any word for a price stands for the main sum of money. */
function termNamed(name: string, context: Context): string | undefined {
  const issues = issuesOf(context);
  const terms = Object.keys(issues);
  const spelt = knownSpelling(name, terms);
  if (terms.includes(spelt)) return spelt;
  const aliased = terms.find((term) => own(context.aliases, term)?.some((alias) => wordsOfName(alias) === name));
  if (aliased !== undefined || !PRICE.test(name)) return aliased;
  return terms.includes("price") ? "price" : terms.find((term) => isMoneyIssue(issues[term]));
}

function termValueOf(
  value: Leaf["value"],
  term: string,
  context: Context,
  scale: (amount: number) => number,
): Value | undefined {
  const issue = own(issuesOf(context), term);
  if (!issue) return undefined;
  if (isOptionIssue(issue)) return knownSpelling(String(value), issue);
  if (typeof value === "number") return scale(value);
  const amount = readWrittenAmount(String(value), { currency: context.currency, unit: issue.unit });
  return "value" in amount ? scale(amount.value) : undefined;
}
