import { clipped } from "../base/words.ts";
import { formatMoney } from "../deal/money.ts";
import { noteOn, type ShownLine } from "../desk/shown-lines.ts";
import type { Worksheet } from "../desk/worksheet.ts";
import { labelled, sums } from "./layout.ts";

export interface ShownSheet extends Partial<Omit<Worksheet, "lines" | "total">> {
  readonly lines: readonly ShownLine[];
  readonly total: number | null;
  /** These two count the mandate's own `fees` too. */
  readonly allIn?: number | null;
  readonly atLeast?: number | null;
}

const MAX_WORDS_LENGTH = 160;

/** Each line with its sum and its notes, then the total. */
export function renderLines(sheet: ShownSheet, currency: string | undefined, totalName = "Total"): string {
  const { lines, total, allIn = total, atLeast, length, laterYears = [], isTotalStated } = sheet;
  const money = (amount: number): string => formatMoney(currency, amount);
  const totalNotes =
    total === null
      ? [atLeast && atLeast > 0 && `at least ${money(atLeast)}`]
      : [laterYears.length > 0 ? "in the first year" : length && `over ${length}`, isTotalStated && "as they state it"];
  return sums([
    ...lines.map((line) => rowOf(line, currency)),
    [totalName, total === null ? "not known" : money(total), totalNotes.filter(Boolean).join(", ")],
    ...(allIn === null || allIn === total ? [] : [["All-in", money(allIn), "with the fees in your mandate"] as const]),
    ...laterYears.map((sum, index) => [`Year ${index + 2}`, money(sum), ""] as const),
  ]);
}

function rowOf(line: ShownLine, currency: string | undefined): [string, string, string] {
  const { name, sum, isCounted, isUnsure, change, source } = line;
  const notes = [
    noteOn(currency, line),
    isUnsure && "unsure",
    change,
    source && `"${clipped(source.words, MAX_WORDS_LENGTH)}"`,
  ];
  const shown = sum === null ? "?" : formatMoney(currency, sum);
  return [name, isCounted ? shown : `(${shown})`, notes.filter(Boolean).join("; ")];
}

/** What stands beside the lines and has no part in the total. */
export function renderRemarks({
  clauses = [],
  dropped = [],
  setAside = [],
}: Partial<Pick<Worksheet, "clauses" | "dropped" | "setAside">>): string[] {
  const groups: [string, string[]][] = [
    ["Clauses", clauses.map(({ label }) => `"${label}"`)],
    ["Dropped", [...dropped]],
    ["Set aside", [...new Set(setAside.map(({ words, reason }) => `"${words}": ${reason}`))]],
  ];
  return groups.flatMap(([label, items]) => items.map((item, index) => labelled(index === 0 ? label : "", item)));
}
