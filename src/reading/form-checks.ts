import { formatMoney } from "../deal/money.ts";
import { costOf } from "../deal/quote/cost.ts";
import { describeGap } from "../deal/quote/questions.ts";
import { type Quote, withoutLines } from "../deal/quote/quote.ts";
import { formatRate, nameOfLine } from "../deal/quote/show.ts";
import { indicesOf, wordsIn } from "./find-words.ts";
import { isNumber, type PlacedMark } from "./form-places.ts";
import { isAsideRole, isPhraseRole, type Mark, type MarkRole } from "./labels.ts";
import { type Page, sourceOf, spanOf, wordsOf } from "./page.ts";
import type { WorkedReading } from "./reading-of.ts";
import type { WeighedReading } from "./weigh.ts";

// What a form must get right before its reading is used. Each check gives sentences that say what to mend.

/** A message has only one of each of these, so the same figure in the same role is that one said again. */
const SINGLE_ROLES: ReadonlySet<MarkRole> = new Set(["price", "allin", "total", "length", "qty", "was", "yours"]);
/** Rounding each line to the coin moves a sum by no more than this. */
const ROUNDING = 0.06;

/** Every sum and percentage needs a mark, and so does a bare number unless the desk's own reader takes it for noise. */
export function omissions(
  page: Page,
  placed: readonly PlacedMark[],
  marks: readonly Mark[],
  own: WeighedReading,
): string[] {
  const { words } = page;
  const covered = new Set(
    placed.flatMap((mark) => (mark.isFigure || !isAsideRole(mark.given.role) ? indicesOf(mark) : [])),
  );
  const besideAsides = new Set(
    placed.flatMap(({ given, quoted }) => (isAsideRole(given.role) ? indicesOf(quoted) : [])),
  );
  // The "3" in "3-year warranty" is a part of that line's name.
  const inNames = new Set(marks.flatMap(({ name }) => (name ? indicesOf(wordsIn(words, name)) : [])));
  const ownRoles = new Map<number, MarkRole>([
    ...own.reading.spans.flatMap((span) => indicesOf(wordsIn(words, span)).map((at) => [at, "term"] as const)),
    ...own.labels.marks.flatMap((mark) => indicesOf(mark).map((at) => [at, mark.role] as const)),
  ]);
  const isUnread = own.reading.doubts.some(({ kind }) => kind === "language");
  return words.flatMap((word, at) => {
    if (!isNumber(word) || covered.has(at)) return [];
    const role = ownRoles.get(at) ?? "none";
    const isNoise = isUnread ? word.figure?.isInWords : role === "none" || (isPhraseRole(role) && role !== "term");
    if (word.figure?.kind === "bare" && (isNoise || inNames.has(at) || besideAsides.has(at))) return [];
    // One mark can set several sums aside, as in "$900 to $950 elsewhere", if the desk's own reader does so too.
    if (besideAsides.has(at) && ownRoles.has(at) && isAsideRole(role)) return [];
    const twins = marks.filter(
      ({ from }) =>
        words[from]?.figure?.value === word.figure?.value && words[from]?.figure?.kind === word.figure?.kind,
    );
    if (twins.some((twin) => role === "sub" || (twin.role === role && SINGLE_ROLES.has(role)))) return [];
    const around = sourceOf(page, { from: at, to: at + 1 }).words;
    return [
      `${wordsOf(page, word)} has no mark, in "${around}". Add one, with the role \`none\` if it has no bearing, or \`sub\` if it is only said again.`,
    ];
  });
}

export function countsWithNoLine(page: Page, { options }: WorkedReading): string[] {
  return options
    .flatMap(({ strays }) => strays)
    .map(
      (mark) =>
        `The \`${mark.role}\` "${wordsOf(page, spanOf(page, mark))}" has no line to count. Mark that line and name it in \`of\`, or give the role \`none\`.`,
    );
}

/** Whether several lines come to a total that the message states. */
export function addsUp({ options }: WorkedReading): boolean {
  return options.some(({ checks, quote }) => checks.includes("adds-up") && quote.lines.length > 1);
}

/** Lines that miss their stated total are the sender's slip only if the desk's own reader cannot reach it either. */
export function missedTotals(page: Page, worked: WorkedReading, ownAddsUp: boolean): string[] {
  const missed = worked.options.find(({ checks }) => checks.at(-1) === "differs");
  if (!missed || !ownAddsUp || addsUp(worked)) return [];
  const sums = `The marks do not add up to the total that the message states, though it can be read so that they do. ${workingOf(page, missed.quote)}`;
  return [`${sums} Check each role, \`of\`, \`every\` and \`perUnit\`.`];
}

export function wrongTotals(page: Page, { reading }: WorkedReading, total: number | undefined): string[] {
  if (total === undefined) return [];
  const { basis, quotes: standing } = page.standpoint;
  const quotes = reading.quotes ?? standing;
  const isRight = (quote: Quote): boolean => {
    const unrounded = withoutLines(quote, ({ label }) => label === "rounding");
    const slack = Number.isInteger(total) || quote.lines.some(({ kind }) => kind === "interest") ? 0.99 : ROUNDING;
    return [quote, unrounded].some((some) => Math.abs(costOf(some, basis).atLeast - total) <= slack);
  };
  const [first] = quotes;
  if (!first || quotes.some(isRight)) return [];
  return [
    `\`total\` is ${formatMoney(basis.currency, total)}, which is not the sum of the marks. ${workingOf(page, first)} Mend the marks or the total, or leave \`total\` out if it cannot be known.`,
  ];
}

/** How code sums a quote, so that its reader can see which line went wrong. */
function workingOf({ standpoint: { basis } }: Page, given: Quote): string {
  const quote = withoutLines(given, ({ kind }) => kind === "difference");
  const { lines, total, atLeast, gaps } = costOf(quote, basis);
  const money = (sum: number | null): string => (sum === null ? "unknown" : formatMoney(basis.currency, sum));
  const rows = lines.map(
    (line) =>
      `${nameOfLine(line)} (${formatRate(quote, line, basis)}): ${line.isCounted ? money(line.sum) : "not counted"}`,
  );
  const sum = total === null ? `What is known comes to ${money(atLeast)}` : `They come to ${money(total)}`;
  return [`${sum}: ${rows.join("; ") || "there are no lines"}.`, ...gaps.map((gap) => describeGap(gap, basis))].join(
    " ",
  );
}
