import { formatMoney } from "../../deal/money.ts";
import { type LineKind, PRICE_LINE } from "../../deal/quote/quote.ts";
import type { WorksheetLine } from "../../desk/worksheet.ts";

/** A receipt's lines have only the required fields. */
export type ShownLine = Pick<WorksheetLine, "kind" | "name" | "rate" | "sum" | "isCounted"> &
  Partial<Pick<WorksheetLine, "change" | "source" | "isUnsure">>;

const NOT_COUNTED: Partial<Record<LineKind, string>> = {
  deposit: "refundable, so not counted",
  optional: "optional, so not counted",
  unplaced: "not placed yet",
  difference: "not explained yet",
};

/** Whether there is more to show than one price, which the terms already give. */
export function isItemised(lines: readonly WorksheetLine[]): boolean {
  return lines.some(({ id, sum, amount }) => id !== PRICE_LINE || (sum !== null && sum !== amount));
}

/** A sum that is not counted stands in brackets. */
export function shownSum(currency: string | undefined, { sum, isCounted }: ShownLine): string {
  const shown = sum === null ? "not known" : formatMoney(currency, sum);
  return isCounted ? shown : `(${shown})`;
}

/** How a line is charged, where its sum does not say so, and why it is not counted. */
export function noteOn(currency: string | undefined, { rate, sum, kind, isCounted }: ShownLine): string {
  const isRateTheSum = sum !== null && [sum, -sum].some((amount) => rate === formatMoney(currency, amount));
  return [!isRateTheSum && rate, !isCounted && (NOT_COUNTED[kind] ?? "covered by the other lines")]
    .filter(Boolean)
    .join("; ");
}

export function shownTotal(currency: string | undefined, total: number | null, atLeast?: number | null): string {
  if (total !== null) return formatMoney(currency, total);
  return atLeast && atLeast > 0 ? `not known, at least ${formatMoney(currency, atLeast)}` : "not known";
}
