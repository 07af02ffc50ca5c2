import { isPeriod } from "../deal/quote/quote.ts";
import { type Finder, indicesOf, wordsIn } from "./find-words.ts";
import type { FormMark, FormSentence } from "./form.ts";
import { isAsideRole, isCountRole, isPhraseRole, type Mark, type MarkRole, type TaggedSentence } from "./labels.ts";
import { figureIn } from "./term-values.ts";
import { unitAt, type Word } from "./words.ts";

// Which figure or phrase of the message each of a form's marks means.

type Run = Pick<Mark, "from" | "to">;

/** Where a mark may stand: on one figure or on a phrase, inside the words that it quotes. */
interface Place extends Run {
  readonly quoted: Run;
  readonly isFigure: boolean;
}

export interface PlacedMark extends Place {
  readonly given: FormMark;
  /** How a refusal names it. */
  readonly path: string;
}

/** Some findings, and a sentence for each thing that must be mended. */
export interface Found<T> {
  readonly found: readonly T[];
  readonly faults: readonly string[];
}

/** Lines that can be named with no amount. They are then unpriced. */
const MAY_LACK_AMOUNT: ReadonlySet<MarkRole> = new Set([
  "fee",
  "tax",
  "off",
  "trade",
  "bonus",
  "signon",
  "equity",
  "deposit",
  "optional",
]);
const COUNTS_TIME: ReadonlySet<MarkRole> = new Set(["length", "periods", "free", "vest"]);
const NEVER_A_RATE: ReadonlySet<MarkRole> = new Set(["price", "allin", "total", "payment", "loan", "intro", "trade"]);

export function isCount(role: MarkRole): boolean {
  return isCountRole(role) || role === "length" || role === "qty" || role === "min";
}

export function isNumber(word: Word | undefined): boolean {
  return word?.figure !== undefined && word.figure.kind !== "implied";
}

/** Each mark takes the next free figure that its words fit, so a figure that is repeated needs no more than its order. */
export function placeMarks(words: readonly Word[], find: Finder, marks: readonly FormMark[]): Found<PlacedMark> {
  const all = marks.map((given, index) => {
    const spans = find(given.text);
    const runs = spans.map((span) => wordsIn(words, span)).filter(({ from, to }) => to > from);
    const places = runs.flatMap((run) => placesIn(words, run, given.role));
    return { given, path: `marks.${index} (${JSON.stringify(given.text)})`, spans, runs, places };
  });
  // A mark that can mean only one figure has it, wherever that mark stands in the list.
  const owners = new Map<number, FormMark>();
  for (const {
    given,
    places: [only, ...others],
  } of all) {
    const owner = only && owners.get(only.from);
    if (only?.isFigure && others.length === 0 && (!owner || isAsideRole(owner.role))) owners.set(only.from, given);
  }
  const found: PlacedMark[] = [];
  const faults: string[] = [];
  let last = -1;
  for (const { given, path, spans, runs, places } of all) {
    const next = (some: readonly Place[]): Place | undefined =>
      some.find(({ quoted }) => quoted.to - 1 > last) ?? some[0];
    const ownerOf = ({ from, isFigure }: Place): FormMark => (isFigure && owners.get(from)) || given;
    const place =
      next(places.filter((one) => ownerOf(one) === given)) ??
      next(places.filter((one) => canShare(given, ownerOf(one))));
    if (place) {
      if (place.isFigure) owners.set(place.from, given);
      found.push({ ...place, given, path });
      last = place.from;
    } else if (spans.length === 0) {
      faults.push(`${path} is not in the message. Copy the words as they are written, and work nothing out.`);
    } else if (
      !isAsideRole(given.role) &&
      given.role !== "clause" &&
      !places.some((one) => isRepeat(given, ownerOf(one)))
    ) {
      faults.push(`${path} ${whyUnplaced(given.role, runs.length > 0, places[0] && ownerOf(places[0]))}`);
    }
  }
  return { found, faults };
}

function whyUnplaced(role: MarkRole, isOwnText: boolean, owner: FormMark | undefined): string {
  if (!isOwnText) return "is in quoted history, a header or a signature, which is not read. Leave the mark out.";
  if (owner)
    return `is already marked as \`${owner.role}\`, and is in the message no more often. Give each figure one mark.`;
  return `holds no number that can be its \`${role}\`. Quote the figure. If there is none, the role is \`unpriced\`, which leaves the total open.`;
}

/** "12 months" can be both the length and how long a rate runs, and one fee can be in two of three options. */
function canShare(mark: FormMark, owner: FormMark): boolean {
  if (isAsideRole(mark.role) || isRepeat(mark, owner)) return false;
  if (isAsideRole(owner.role)) return true;
  if (mark.option !== undefined && owner.option !== undefined && mark.option !== owner.option) return true;
  return [mark, owner].every(({ role }) => (isCount(role) && role !== "free") || role === "term");
}

function isRepeat(mark: FormMark, other: FormMark): boolean {
  const keyOf = ({ role, name, of, option, term }: FormMark): string => JSON.stringify([role, name, of, option, term]);
  return keyOf(mark) === keyOf(other);
}

/** What a mark with this role can mean in some quoted words, likeliest first. */
function placesIn(words: readonly Word[], quoted: Run, role: MarkRole): Place[] {
  const phrase = [{ ...quoted, quoted, isFigure: false }];
  const figures = figuresFor(words, quoted, role);
  const isWorded = role === "term" || isAsideRole(role);
  if (isWorded ? !figures.some((at) => isNumber(words[at])) : isPhraseRole(role)) return phrase;
  if (figures.length === 0) return MAY_LACK_AMOUNT.has(role) ? phrase : [];
  return figures.map((from) => ({ from, to: from + 1, quoted, isFigure: true }));
}

function figuresFor(words: readonly Word[], quoted: Run, role: MarkRole): number[] {
  const ofKind = (...kinds: string[]): number[] =>
    indicesOf(quoted).filter((at) => kinds.includes(words[at]?.figure?.kind ?? ""));
  const first = (...tiers: number[][]): number[] => tiers.find((some) => some.length > 0) ?? [];
  if (role === "term" || isAsideRole(role)) return ofKind("money", "percent", "bare");
  const worded = wordedFigureIn(words, ofKind("implied"));
  if (!isCount(role)) {
    const largestFirst = ofKind("bare").sort((a, b) => (words[b]?.figure?.value ?? 0) - (words[a]?.figure?.value ?? 0));
    const likeliest = NEVER_A_RATE.has(role) ? ofKind("money") : role === "apr" ? ofKind("percent") : [];
    return first(likeliest, ofKind("money", "percent"), largestFirst, worded);
  }
  // "Months 1-12" run until the second figure.
  const startsRange = (at: number): boolean =>
    at + 2 < quoted.to && ["-", "to", "through"].includes(words[at + 1]?.text ?? "") && isNumber(words[at + 2]);
  const counts = ofKind("bare").filter((at) => role !== "periods" || !startsRange(at));
  if (!COUNTS_TIME.has(role)) return first(counts, worded);
  const timed = counts.filter((at) => isPeriod(unitAt(words, at)?.name));
  // In "two of the 24 months free", the figure beside the unit is the length.
  if (role === "free") return [...counts, ...worded];
  return first(role === "vest" ? ofKind("percent") : [], timed, [...counts, ...worded]);
}

/** Of the words that can stand for a number, the one that does: "half" before "a", and never the "month" of "per month". */
function wordedFigureIn(words: readonly Word[], implied: readonly number[]): number[] {
  const meant = implied.filter((at) => words[at - 1]?.text !== "per");
  const some = meant.length > 0 ? meant : implied;
  const best =
    some[
      figureIn(
        some.flatMap((at) => words[at] ?? []),
        { from: 0, to: some.length },
      )
    ];
  return best === undefined ? [] : [best];
}

export function placeSentences(
  words: readonly Word[],
  find: Finder,
  sentences: readonly FormSentence[],
): Found<TaggedSentence> {
  const found: TaggedSentence[] = [];
  const faults: string[] = [];
  let last = -1;
  for (const [index, { text, tags }] of sentences.entries()) {
    const spans = find(text);
    const starts = spans.map((span) => wordsIn(words, span)).flatMap(({ from, to }) => (to > from ? [from] : []));
    // A thumbs-up has no letters to look for.
    const at =
      starts.find((from) => from > last) ??
      starts[0] ??
      words.findIndex((word) => text.trim().startsWith(word.text) && !/[\p{L}\p{N}]/u.test(text));
    if (at >= 0) found.push(...tags.map((tag) => ({ at, tag })));
    else if (spans.length === 0)
      faults.push(
        `sentences.${index} (${JSON.stringify(text)}) is not in the message. Copy the words as they are written.`,
      );
    last = Math.max(last, at);
  }
  return { found, faults };
}
