import { clipped } from "../base/words.ts";
import { formatMoney } from "../deal/money.ts";
import { type LineKind, PRICE_LINE } from "../deal/quote/quote.ts";
import type { Worksheet, WorksheetLine } from "../desk/worksheet.ts";
import { labelled, sums } from "./layout.ts";

/** A receipt's lines have only the required fields. */
export type ShownLine = Pick<WorksheetLine, "kind" | "name" | "rate" | "sum" | "isCounted"> &
  Partial<Pick<WorksheetLine, "change" | "source" | "isUnsure">>;

export interface ShownSheet extends Partial<Omit<Worksheet, "lines" | "total">> {
  readonly lines: readonly ShownLine[];
  readonly total: number | null;
  /** These two count the mandate's own `fees` too. */
  readonly allIn?: number | null;
  readonly atLeast?: number | null;
}

const MAX_WORDS_LENGTH = 160;

const NOT_COUNTED: Partial<Record<LineKind, string>> = {
  deposit: "refundable, so not counted",
  optional: "optional, so not counted",
  unplaced: "not placed yet",
  difference: "not explained yet",
};

/** Whether there is more to show than one price, which the terms already give. */
export function isItemised(lines: readonly Pick<WorksheetLine, "id" | "sum" | "amount">[]): boolean {
  return lines.some(({ id, sum, amount }) => id !== PRICE_LINE || (sum !== null && sum !== amount));
}

/** Each line with its sum and its notes, then the total. */
export function renderLines(sheet: ShownSheet, currency: string | undefined, totalName = "Total"): string {
  const { lines, total, allIn = total, atLeast, length, laterYears = [], isTotalStated } = sheet;
  const money = (amount: number): string => formatMoney(currency, amount);
  const totalNotes =
    total === null
      ? [atLeast && atLeast > 0 && `at least ${money(atLeast)}`]
      : [laterYears.length > 0 ? "in the first year" : length && `over ${length}`, isTotalStated && "as they state it"];
  return sums([
    ...lines.map((line) => rowOf(line, money)),
    [totalName, total === null ? "not known" : money(total), totalNotes.filter(Boolean).join(", ")],
    ...(allIn === null || allIn === total ? [] : [["All-in", money(allIn), "with the fees in your mandate"] as const]),
    ...laterYears.map((sum, index) => [`Year ${index + 2}`, money(sum), ""] as const),
  ]);
}

function rowOf(line: ShownLine, money: (amount: number) => string): [string, string, string] {
  const { name, rate, sum, kind, isCounted, isUnsure, change, source } = line;
  const isRateTheSum = sum !== null && (rate === money(sum) || rate === money(-sum));
  const notes = [
    !isRateTheSum && rate,
    !isCounted && (NOT_COUNTED[kind] ?? "covered by the other lines"),
    isUnsure && "unsure",
    change,
    source && `"${clipped(source.words, MAX_WORDS_LENGTH)}"`,
  ];
  const shown = sum === null ? "?" : money(sum);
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
