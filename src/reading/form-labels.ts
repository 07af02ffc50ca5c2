import { distinct } from "../base/lists.ts";
import { knownSpelling, listOf } from "../base/words.ts";
import { isOptionIssue, issuesOf } from "../deal/context.ts";
import { isPeriod, isUnpriced, PRICE_LINE } from "../deal/quote/quote.ts";
import { own } from "../deal/terms.ts";
import type { Span } from "../record/reading.ts";
import { percentAt } from "./figure-values.ts";
import type { Finder } from "./find-words.ts";
import type { FormMark } from "./form.ts";
import type { Found, PlacedMark } from "./form-places.ts";
import { stemOf } from "./input.ts";
import { isCountRole, isLineRole, LINE_ROLES, type Mark, markId } from "./labels.ts";
import { type Page, spanOf } from "./page.ts";
import { unitAt } from "./words.ts";

// Turns the names by which a form points at lines and terms into ids.

/** A line or clause that can be pointed at: one of this message's, or one that stands from before. */
interface Target {
  readonly id: string;
  readonly name: string;
  readonly kind: string;
  /** Looser ways to name it: its role, and the words that it was quoted with. */
  readonly others: readonly string[];
  readonly recurs: boolean;
  readonly option?: number;
  readonly mark?: PlacedMark;
}

/** A name further from its figure than this many characters belongs to something else. */
const NAME_REACH = 160;
const GENERAL_STEMS = new Set(["the", "a", "an", "of", "and", "for", "fee", "charg", "cost"]);

export function marksOf(page: Page, find: Finder, placed: readonly PlacedMark[]): Found<Mark> {
  const earlier = earlierTargets(page);
  const here = placed.flatMap((mark) => targetOf(page, mark) ?? []);
  const faults: string[] = [];
  const found = placed.map((mark): Mark => {
    const { from, to, given, path } = mark;
    const { role, perUnit, every, untaxed, option } = given;
    const fault = (why: string): void => void faults.push(`${path} ${why}`);
    const beside = here.filter((other) => other.mark !== mark && (option ?? other.option) === (other.option ?? option));
    const lines = [...beside, ...earlier.filter(({ kind }) => kind !== "clause")];
    const names = given.of?.length
      ? given.of
      : isCountRole(role) && given.name && named(lines, given.name).length > 0
        ? [given.name]
        : [];
    const targets = names.flatMap((name) => {
      const some = named(lines, name);
      if (some.length === 0) fault(`is \`of\` "${name}", but no one line has that name. ${linesIn(lines)}`);
      return some;
    });
    const same = sameOf(page, mark, earlier, beside, fault);
    const counted =
      targets[0] ?? lines.find(({ kind }) => kind === "payment") ?? lines.find(({ id }) => id === PRICE_LINE);
    // "48 payments" and "3 months" cannot multiply a line that already recurs.
    const isPeriods =
      role === "times" &&
      counted?.recurs &&
      (["payment", "intro"].includes(counted.kind) || isPeriod(unitAt(page.words, from)?.name));
    const isTaxRate = role === "tax" && same === undefined && percentAt(page.words, from) !== undefined;
    const of = targets.length > 0 ? targets : isTaxRate ? taxedOf(lines) : undefined;
    return {
      from,
      to,
      role: isPeriods ? "periods" : role,
      name: nameIn(page, find, mark),
      perUnit,
      every,
      same,
      of: of && distinct(of.map(({ id }) => id)),
      isUntaxed: untaxed,
      option,
      ...termOf(page, given, fault),
    };
  });
  return { found: found.sort((a, b) => a.from - b.from), faults };
}

function earlierTargets({ standpoint: { quotes, basis } }: Page): Target[] {
  const lines = quotes
    .flatMap((quote) => quote.lines)
    .map((line): Target => {
      const { id, label, kind, every, term } = line;
      const roles = Object.entries(LINE_ROLES).flatMap(([role, its]) => (its === kind ? [role] : []));
      return {
        id,
        name: label,
        kind: isUnpriced(line) ? "unpriced" : kind,
        others: [kind, ...roles, term ?? ""],
        recurs: every !== undefined,
      };
    });
  const clauses = quotes
    .flatMap((quote) => quote.clauses)
    .map(({ id, label }) => ({ id, name: label, kind: "clause", others: [], recurs: false }));
  // A discount can be off a list price that has no line yet.
  const price = { id: PRICE_LINE, name: basis.term ?? PRICE_LINE, kind: "price", others: [], recurs: false };
  return [...new Map([price, ...lines, ...clauses].map((target) => [target.id, target])).values()];
}

function targetOf({ standpoint }: Page, mark: PlacedMark): Target | undefined {
  const { role, name, replaces, text, every, option } = mark.given;
  if (!isLineRole(role) && role !== "unpriced") return undefined;
  const kind = isLineRole(role) ? LINE_ROLES[role] : role;
  const id = kind === "price" ? PRICE_LINE : markId(standpoint.table.turnCount, mark.from);
  return { id, name: name ?? replaces ?? "", kind, others: [role, text], recurs: every !== undefined, option, mark };
}

function stemsOf(name: string): string[] {
  return (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map(stemOf);
}

function isCalled({ name }: Target, given: string): boolean {
  return name !== "" && name.toLowerCase().replace(/\s+/g, "") === given.toLowerCase().replace(/\s+/g, "");
}

/** The targets with this id or name, or else the one line that it loosely names: "delivery fee" for "Delivery". */
function named(targets: readonly Target[], name: string): Target[] {
  const exact = targets.filter((target) => target.id === name || isCalled(target, name));
  if (exact.length > 0) return exact;
  const telling = (words: string): string[] => stemsOf(words).filter((stem) => !GENERAL_STEMS.has(stem));
  const isWithin = (part: readonly string[], whole: readonly string[]): boolean =>
    part.length > 0 && part.every((stem) => whole.includes(stem));
  const stems = telling(name);
  const tiers = [
    targets.filter((target) => isWithin(stems, telling(target.name)) || isWithin(telling(target.name), stems)),
    targets.filter(({ others }) => others.some((other) => isWithin(stems, telling(other)))),
  ];
  const loose = tiers.find((some) => some.length > 0) ?? [];
  return distinct(loose.map((target) => target.name.toLowerCase())).length === 1 ? loose : [];
}

function linesIn(targets: readonly Target[]): string {
  const names = distinct(
    targets.flatMap(({ id, name, mark }) =>
      id === PRICE_LINE ? `"${PRICE_LINE}"` : name ? `"${name}"${mark ? "" : ` (id ${id})`}` : [],
    ),
  );
  return `There ${names.length > 1 ? "are" : "is only"} ${listOf(names)}.`;
}

/** The line or clause that a mark gives a new value for: the one that it `replaces`, or one of its own name and kind. */
function sameOf(
  page: Page,
  mark: PlacedMark,
  earlier: readonly Target[],
  beside: readonly Target[],
  fault: (why: string) => void,
): string | undefined {
  const { role, name, replaces, option } = mark.given;
  const kind = targetOf(page, mark)?.kind;
  if (kind === "price" || (kind === undefined && role !== "drop" && role !== "clause")) return undefined;
  const before = beside.filter((other) => (other.mark?.from ?? 0) < mark.from && other.id !== PRICE_LINE);
  // Each option that stands has its own lines, which may have the same names.
  const inOption = (some: readonly Target[]): Target | undefined =>
    some.find(({ id }) => page.standpoint.quotes[(option ?? 1) - 1]?.lines.some((line) => line.id === id)) ?? some[0];
  if (replaces) {
    const target = inOption(named(earlier, replaces)) ?? (role === "drop" ? undefined : named(before, replaces)[0]);
    if (!target)
      fault(
        `\`replaces\` "${replaces}", but no one line of an earlier message has that name or id. ${linesIn(earlier)}`,
      );
    return target?.id;
  }
  if (!name) return undefined;
  if (role === "drop") return inOption(named(earlier, name))?.id;
  const isLike = (other: Target): boolean =>
    other.kind === (kind ?? role) ||
    (kind !== "discount" && [kind, other.kind].some((one) => one === "unpriced" || one === "optional"));
  const isSame = (other: Target): boolean => isCalled(other, name) && isLike(other);
  return (inOption(earlier.filter(isSame)) ?? before.find(isSame))?.id;
}

/** What a tax rate with no `of` covers, where some line beside it is untaxed. */
function taxedOf(lines: readonly Target[]): Target[] | undefined {
  const untaxed = lines.filter(({ mark }) => mark?.given.untaxed);
  if (untaxed.length === 0) return undefined;
  return lines.filter(
    (line) => line.kind !== "tax" && !untaxed.some((other) => other === line || isCalled(line, other.name)),
  );
}

/** Where a line's name stands. A name that is not quite the message's gives way to the longest part of it that is. */
function nameIn(page: Page, find: Finder, mark: PlacedMark): Span | undefined {
  const { start, end } = spanOf(page, mark);
  if (!targetOf(page, mark)) return undefined;
  const distanceOf = (span: Span): number => Math.max(0, span.start - end, start - span.end);
  const words = mark.given.name?.split(/\s+/).slice(0, 8) ?? [];
  for (let length = words.length; length > 0; length--) {
    for (let first = 0; first + length <= words.length; first++) {
      const part = words.slice(first, first + length).join(" ");
      const isWhole = length === words.length;
      if (!isWhole && stemsOf(part).every((stem) => GENERAL_STEMS.has(stem))) continue;
      const [nearest] = find(part).sort((a, b) => distanceOf(a) - distanceOf(b));
      if (nearest && (isWhole || distanceOf(nearest) <= NAME_REACH)) return withBracketClosed(page.text, nearest);
    }
  }
  return mark.isFigure ? undefined : { start, end };
}

function withBracketClosed(text: string, { start, end }: Span): Span {
  return { start, end: text[end] === ")" && text.slice(start, end).includes("(") ? end + 1 : end };
}

function termOf(
  { standpoint: { table, basis } }: Page,
  given: FormMark,
  fault: (why: string) => void,
): Pick<Mark, "term" | "choice"> {
  const issues = issuesOf(table.context);
  const names = Object.keys(issues).filter((name) => name !== basis.term);
  const term = given.term && knownSpelling(given.term, Object.keys(issues));
  const isPrice = !term || term === basis.term || term === PRICE_LINE;
  const issue = isPrice ? undefined : own(issues, term);
  if (!issue) {
    const known = names.length > 0 ? `its terms beside the price are ${listOf(names)}` : "it has no term but the price";
    if (given.role === "term" || !isPrice)
      fault(`names no \`term\` of this negotiation: ${known}. Any other condition is a \`clause\`.`);
    return {};
  }
  if (!isOptionIssue(issue) || given.choice === undefined) return { term };
  const choice = knownSpelling(given.choice, issue);
  if (!issue.includes(choice))
    fault(
      `has a \`choice\` that ${term} does not have. Leave it out, or give one of: ${issue.slice(0, 60).join(", ")}.`,
    );
  return { term, choice };
}
