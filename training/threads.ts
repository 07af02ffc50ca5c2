// Reads the labelled threads, whose format is in labelling.md, and plays each through the reader's own arithmetic.
import { readFileSync } from "node:fs";
import type { Context, Issue } from "../src/deal/context.ts";
import { costOf } from "../src/deal/quote/cost.ts";
import { isPeriod, PRICE_LINE, RECURRING_PERIODS } from "../src/deal/quote/quote.ts";
import {
  isCountRole,
  isLineRole,
  isPhraseRole,
  type Labels,
  MARK_ROLES,
  type Mark,
  type MarkRole,
  markId,
  SENTENCE_TAGS,
  type SentenceTag,
} from "../src/reading/labels.ts";
import type { Page } from "../src/reading/page.ts";
import { readingOf } from "../src/reading/reading-of.ts";
import { standpointOf } from "../src/reading/standpoint.ts";
import { figureIn } from "../src/reading/term-values.ts";
import { takeApart, unitAt } from "../src/reading/words.ts";
import { applyTurn } from "../src/record/apply-turn.ts";
import { type Reading, type Span, turnOfReading } from "../src/record/reading.ts";
import { emptyTable, quotesBy, type Table } from "../src/record/table.ts";

export interface Thread {
  /** The file and line. */
  readonly place: string;
  readonly header: string;
  /** Each with its `T:` or `U:`. One marked `T?:` or `U?:` is a possible next message, which the thread does not go on from. */
  readonly messages: readonly string[];
}

export interface LabelledMessage {
  readonly page: Page;
  readonly labels: Labels;
  readonly reading: Reading;
}

export interface PlayedThread {
  readonly messages: readonly LabelledMessage[];
  /** What the labels come to, and what the writer said. Undefined where the writer gave no total. */
  readonly total: number | null;
  readonly expected: number | null | undefined;
  /** Whether a count with no unit of time was taken to say how long its line runs. */
  readonly countsPeriods: boolean;
}

interface Bracket extends Span {
  readonly role: MarkRole;
  readonly name: string | undefined;
  readonly bases: readonly string[];
  readonly of: readonly string[] | undefined;
  readonly option: number | undefined;
  readonly term: string | undefined;
  readonly choice: string | undefined;
}

const ROLES: Readonly<Record<string, readonly [string, string]>> = {
  seller: ["seller", "buyer"],
  buyer: ["buyer", "seller"],
  employer: ["employer", "candidate"],
  candidate: ["candidate", "employer"],
};

export function threadsIn(file: string): Thread[] {
  const threads: { place: string; header: string; messages: string[] }[] = [];
  for (const [index, line] of readFileSync(file, "utf8").split("\n").entries()) {
    if (line.startsWith("@ ")) threads.push({ place: `${file}:${index + 1}`, header: line.slice(2), messages: [] });
    else if (/^[TU]\??: /.test(line)) threads.at(-1)?.messages.push(line);
  }
  return threads;
}

function fieldOf(header: string, name: string): string | undefined {
  return new RegExp(`(?:^| )${name}=(${name === "terms" ? ".*" : "\\S+"})`).exec(header)?.[1];
}

function contextOfHeader(header: string): Context {
  const [sender = "", currency] = header.split(" ");
  const roles = ROLES[sender];
  if (!roles) throw new Error(`unknown sender "${sender}"`);
  const terms = [...(fieldOf(header, "terms") ?? "").matchAll(/([^;()]+)\(([^;]*)\)/g)].map(
    ([, name = "", kind = ""]): [string, Issue] => [
      name.trim(),
      kind === "$" ? {} : kind.includes("/") ? kind.split("/").sort() : { unit: kind },
    ],
  );
  const counts = ["units", "months", "weeks"].flatMap((name) =>
    fieldOf(header, name) ? [[name, Number(fieldOf(header, name))]] : [],
  );
  const per = fieldOf(header, "per")?.split("/");
  const list = Number(fieldOf(header, "list"));
  return {
    roles,
    currency,
    issues: { price: per ? { per } : {}, ...Object.fromEntries(terms) },
    quantities: Object.fromEntries(counts),
    ...(list > 0 && { listPrice: list }),
    ...(/ sealed\b/.test(header) && { sealedQuotes: true }),
  };
}

function expectedTotal(header: string): number | null | undefined {
  const sum = fieldOf(header, "total");
  if (sum === undefined || sum === "?") return sum === undefined ? undefined : null;
  if (!/^[\d.+*/()-]+$/.test(sum)) throw new Error(`total=${sum} is not plain arithmetic`);
  return Number(new Function(`return ${sum}`)());
}

/** The plain text of a message, and where its labels stood. */
export function unmarked(marked: string): {
  text: string;
  brackets: Bracket[];
  tags: { end: number; tag: SentenceTag }[];
} {
  const brackets: Bracket[] = [];
  const tags: { end: number; tag: SentenceTag }[] = [];
  let text = "";
  for (const [piece, words, label, named] of marked
    .replaceAll("\\n", "\n")
    .replaceAll("\\t", "\t")
    .matchAll(/\[([^[\]|]*)\|([^[\]]*)\]|\{([^{}]*)\}|[^[{]+|./gs)) {
    if (words !== undefined && label !== undefined)
      brackets.push({ start: text.length, end: text.length + words.length, ...labelOf(label) });
    for (const tag of named?.split(/[ ,]+/) ?? []) {
      if (!SENTENCE_TAGS.includes(tag as SentenceTag)) throw new Error(`unknown tag {${tag}}`);
      tags.push({ end: text.length, tag: tag as SentenceTag });
    }
    if (piece === "[" || piece === "{") throw new Error("a bracket with no label");
    text += words ?? (named === undefined ? piece : "");
  }
  return { text, brackets, tags };
}

function labelOf(label: string): Omit<Bracket, "start" | "end"> {
  const [head = "", ...parts] = label.trim().split(/ (?=\/(?:unit|week|fortnight|month|quarter|year)\b|>\S|#\d|=\S)/);
  const [role = "", ...name] = head.split(":");
  if (!MARK_ROLES.includes(role as MarkRole)) throw new Error(`unknown role in "${label}"`);
  const part = (sign: string): string | undefined =>
    parts
      .find((one) => one.startsWith(sign))
      ?.slice(1)
      .trim();
  const [term, ...choice] = part("=")?.split(":") ?? [];
  const targets = parts.filter((one) => one.startsWith(">")).flatMap((one) => one.slice(1).split(/,(?!\d)/));
  return {
    role: role as MarkRole,
    name: name.join(":").trim().toLowerCase() || undefined,
    bases: parts.filter((one) => one.startsWith("/")).flatMap((one) => one.trim().split("/")),
    of: targets.length > 0 ? targets.map((one) => one.trim().replace(/^>/, "").toLowerCase()) : undefined,
    option: Number(part("#")) || undefined,
    term,
    choice: choice.join(":") || undefined,
  };
}

/** The id of each name so far, and the taxes that were labelled as covering only some lines. */
export interface Names {
  readonly ids: Map<string, string>;
  isTaxNarrow: boolean;
}

export function labelsOf(
  page: Page,
  { brackets, tags }: ReturnType<typeof unmarked>,
  names: Names,
  countsPeriods: boolean,
): Labels {
  const { words, text, standpoint } = page;
  const standing = new Set(
    standpoint.quotes.flatMap(({ lines, clauses }) => [...lines, ...clauses].map(({ id }) => id)),
  );
  const issues = standpoint.table.context.issues ?? {};
  const placed = brackets.flatMap((bracket) => {
    const inside = words.flatMap((word, index) =>
      word.start < bracket.end && word.end > bracket.start ? [index] : [],
    );
    const [first] = inside;
    if (first === undefined)
      throw new Error(`"${text.slice(bracket.start, bracket.end)}" is in a signature or a quoted line`);
    const whole = { from: first, to: first + inside.length };
    const at = figureIn(words, whole);
    const hasDigits = words[at]?.figure !== undefined && words[at]?.figure?.kind !== "implied";
    const isPhrase =
      (isPhraseRole(bracket.role) && !(bracket.role === "term" && hasDigits)) ||
      (bracket.role === "yours" && !hasDigits);
    if (!isPhrase && !words[at]?.figure)
      throw new Error(`"${text.slice(bracket.start, bracket.end)}" holds no number for its ${bracket.role}`);
    if (bracket.term !== undefined && !(bracket.term in issues)) throw new Error(`unknown term "${bracket.term}"`);
    return [{ bracket, ...(isPhrase ? whole : { from: at, to: at + 1 }) }];
  });
  const here = new Map<string, string>();
  const keyOf = (name: string, option: number | undefined): string => `${name}#${option ?? ""}`;
  const find = (name: string, option: number | undefined): string | undefined =>
    here.get(keyOf(name, option)) ?? here.get(keyOf(name, undefined));
  const earlier = (name: string): string | undefined =>
    standing.has(names.ids.get(name) ?? "") ? names.ids.get(name) : undefined;
  const sames = placed.map(({ bracket: { role, name: given, option }, from }) => {
    const name = given ?? (role === "drop" ? undefined : role);
    const isLine = isLineRole(role) || role === "unpriced" || role === "clause";
    if (name === undefined || role === "price" || role === "allin") {
      if (given !== undefined) names.ids.set(given, PRICE_LINE);
      return undefined;
    }
    const same = given === undefined ? undefined : (earlier(name) ?? find(name, option));
    if (isLine && !find(name, option)) here.set(keyOf(name, option), markId(standpoint.table.turnCount, from));
    return isLine || role === "drop" ? (same === PRICE_LINE ? undefined : same) : undefined;
  });
  const idsOf = (name: string, option: number | undefined): string[] => {
    if (name === "price" || names.ids.get(name) === PRICE_LINE) return [PRICE_LINE];
    const own = find(name, option) ?? earlier(name);
    const others = [...here].flatMap(([key, id]) => (key.startsWith(`${name}#`) ? [id] : []));
    if (!own && others.length === 0 && name === "payments") return [PRICE_LINE];
    if (!own && others.length === 0) throw new Error(`no line is named "${name}"`);
    return own ? [own] : others;
  };
  const marks = placed.map(({ bracket, from, to }, index): Mark => {
    const { role, name, bases, option, term, choice } = bracket;
    const of = bracket.of?.flatMap((target) => idsOf(target, option));
    const every = RECURRING_PERIODS.find((period) => bases.includes(period));
    const pointed = placed.find(
      (other) =>
        (of?.[0] ?? PRICE_LINE) ===
          (other.bracket.role === "price" ? PRICE_LINE : markId(standpoint.table.turnCount, other.from)) &&
        (other.bracket.option ?? option) === option,
    )?.bracket;
    const paid =
      (of?.[0] ?? PRICE_LINE) === PRICE_LINE
        ? placed.find((other) => other.bracket.role === "payment")?.bracket
        : undefined;
    const target = paid ?? pointed;
    const line = standpoint.quotes.flatMap(({ lines }) => lines).find(({ id }) => id === (of?.[0] ?? PRICE_LINE));
    const recurs = target ? target.bases.some(isPeriod) || target.role === "intro" : line?.every !== undefined;
    const isShare = target ? /%|half|percent/i.test(text.slice(target.start, target.end)) : line?.percent !== undefined;
    const isTime = isPeriod(unitAt(words, from)?.name);
    const isPeriods =
      role === "times" &&
      (((recurs || isShare) && (isTime || countsPeriods)) ||
        (recurs && ["payment", "intro"].includes(target?.role ?? line?.kind ?? "")));
    const isNewLine = (isLineRole(role) || role === "unpriced") && !sames[index];
    return {
      from,
      to,
      role: isPeriods ? "periods" : role,
      name: name === undefined || isCountRole(role) ? undefined : nearest(text, name, bracket),
      perUnit: bases.includes("unit"),
      every,
      same: sames[index],
      of,
      isUntaxed: isNewLine && names.isTaxNarrow,
      option,
      term: term === "price" ? undefined : term,
      choice,
    };
  });
  for (const [key, id] of here) {
    const name = key.slice(0, key.lastIndexOf("#"));
    if (!earlier(name)) names.ids.set(name, id);
  }
  const tax = placed.findLast(({ bracket }) => bracket.role === "tax")?.bracket;
  if (tax) names.isTaxNarrow = tax.of !== undefined;
  const sentenceAt = (end: number): number =>
    Math.max(
      0,
      words.findLastIndex((word) => word.start < end && !word.text.startsWith("\n")),
    );
  return { marks, tags: tags.map(({ end, tag }) => ({ at: sentenceAt(end), tag })) };
}

/** Where a name stands in the text: the place that is nearest to its figure. */
function nearest(text: string, name: string, { start, end }: Span): Span | undefined {
  const lower = text.toLowerCase();
  const places: number[] = [];
  for (let at = lower.indexOf(name); at >= 0; at = lower.indexOf(name, at + 1)) places.push(at);
  const distance = (at: number): number => Math.max(0, at - end, start - at - name.length);
  const [best] = places.sort((a, b) => distance(a) - distance(b));
  return best === undefined || distance(best) > 120 ? undefined : { start: best, end: best + name.length };
}

/** What is done to the table before one of T's messages, such as a reply of the other side's. */
export type Interlude = (table: Table, speaker: string) => Table;

export interface PlayOptions {
  /** The size of price that the other side had in mind. */
  readonly typical?: number;
  readonly interlude?: Interlude;
  readonly countsPeriods?: boolean;
}

/** A count beside a recurring line may multiply it or say how long it runs. The writer's total tells which. */
export function play(thread: Thread, options: PlayOptions = {}): PlayedThread {
  const first = playAs(thread, options, options.countsPeriods ?? true);
  if (isRight(first) || options.countsPeriods !== undefined) return first;
  const second = playAs(thread, options, false);
  return isRight(second) ? second : first;
}

export function isRight({ total, expected }: PlayedThread): boolean {
  return (
    expected === undefined ||
    (total === null || expected === null ? total === expected : Math.abs(total - expected) <= 0.06)
  );
}

function playAs(
  { header, messages }: Thread,
  { typical, interlude }: PlayOptions,
  countsPeriods: boolean,
): PlayedThread {
  const context = contextOfHeader(header);
  const [sender = "", other = ""] = context.roles;
  const names = new Map(context.roles.map((role): [string, Names] => [role, { ids: new Map(), isTaxNarrow: false }]));
  let table = emptyTable(context);
  const labelled = messages.map((line): LabelledMessage => {
    const speaker = line.startsWith("T") ? sender : other;
    const isAside = line[1] === "?";
    if (interlude && !isAside) table = interlude(table, speaker);
    const marked = unmarked(line.slice(line.indexOf(" ") + 1));
    const standpoint = standpointOf({
      speaker,
      table,
      typical: typical === undefined ? undefined : { price: typical },
    });
    const page = { ...takeApart(marked.text, context.currency), standpoint };
    const known = names.get(speaker) as Names;
    const labels = labelsOf(page, marked, isAside ? { ...known, ids: new Map(known.ids) } : known, countsPeriods);
    const { reading } = readingOf(page, labels, "labels");
    if (!isAside)
      table = applyTurn(table, { ...turnOfReading(speaker, marked.text, reading), reopens: reading.act === "offer" });
    return { page, labels, reading };
  });
  const [quote] = quotesBy(table, sender);
  const { basis } = standpointOf({ speaker: sender, table });
  const isUnread = labelled
    .findLast(({ page, reading }) => page.standpoint.speaker === sender && (reading.doubts.length > 0 || reading.offer))
    ?.reading.doubts.some(({ kind }) => kind === "range" || kind === "currency");
  return {
    messages: labelled,
    total: quote && !isUnread ? costOf(quote, basis).total : null,
    expected: expectedTotal(header),
    countsPeriods,
  };
}
