import { formatValue, isOptionIssue, issuesOf, labelOf } from "../deal/context.ts";
import type { Guesses } from "./guesses.ts";
import type { Mark } from "./labels.ts";
import type { Page } from "./page.ts";

// Programs write a term as its own name and one of its own values: "Delivery: 14 days". That needs no model, and is
// read exactly whatever the terms are called.

/** A row, or one of several in a row that starts "Option B:" and has semicolons between them. */
const ROW = /^[ \t]*(?:[-*•] +|Option ([A-D]): )?(.{3,2000})$/gm;

/** The guesses, with those inside such rows replaced by what the rows say. */
export function withTermSheet(page: Page, guesses: Guesses): Guesses {
  if (!page.text.includes(": ")) return guesses;
  const rows = [...page.text.matchAll(ROW)].flatMap(({ 0: whole, 1: letter, 2: row = "", index }) => {
    let start = index + whole.length - row.length;
    return (letter ? row.trimEnd().replace(/\.$/, "").split("; ") : [row.trimEnd()]).flatMap((entry) => {
      const found = entryAt(page, entry, start, letter ? letter.charCodeAt(0) - "A".charCodeAt(0) + 1 : undefined);
      start += entry.length + 2;
      return found ?? [];
    });
  });
  const isOutside = (at: number): boolean => rows.every(({ from, to }) => at < from || at >= to);
  const marks = [
    ...guesses.marks.filter(([top]) => top && isOutside(top.value.from)),
    ...rows.map(({ mark }) => [{ value: mark, chance: 1 }]),
  ];
  return {
    marks: marks.sort(([a], [b]) => (a?.value.from ?? 0) - (b?.value.from ?? 0)),
    tags: guesses.tags.filter(({ at }) => isOutside(at)),
  };
}

function entryAt(
  { words, standpoint: { table, basis } }: Page,
  entry: string,
  start: number,
  option: number | undefined,
): { from: number; to: number; mark: Mark } | undefined {
  const colon = entry.indexOf(": ");
  const name = entry.slice(0, Math.max(colon, 0)).toLowerCase();
  const [term, issue] =
    Object.entries(issuesOf(table.context)).find(([one]) => labelOf(one).toLowerCase() === name) ?? [];
  if (term === undefined || !issue) return undefined;
  const value = entry.slice(colon + 2).trim();
  const [from = -1, first = -1, to = -1] = [start, start + colon + 2, start + entry.length].map(
    (offset) => words.findLastIndex((word) => word.start < offset) + 1,
  );
  // It has no words if it is in quoted history.
  if (to <= from) return undefined;
  const place = { from: Math.min(first, to - 1), to, option };
  if (isOptionIssue(issue)) {
    const choice = issue.find((one) => one === value) ?? issue.find((one) => one.toLowerCase() === value.toLowerCase());
    return choice === undefined ? undefined : { from, to, mark: { ...place, role: "term", term, choice } };
  }
  const figure = words[first]?.figure;
  if (!figure || formatValue(table.context, term, figure.value) !== value) return undefined;
  const mark =
    term === basis.term
      ? ({ role: "price", perUnit: basis.perUnit, every: basis.every } as const)
      : ({ role: "term", term } as const);
  return { from, to, mark: { ...place, to: first + 1, ...mark } };
}
