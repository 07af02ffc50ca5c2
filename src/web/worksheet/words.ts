import { formatMoney } from "../../deal/money.ts";
import type { ShownLine } from "../../desk/shown-lines.ts";

/** A sum that is not counted stands in brackets. */
export function shownSum(currency: string | undefined, { sum, isCounted }: ShownLine): string {
  const shown = sum === null ? "not known" : formatMoney(currency, sum);
  return isCounted ? shown : `(${shown})`;
}

export function shownTotal(currency: string | undefined, total: number | null, atLeast?: number | null): string {
  if (total !== null) return formatMoney(currency, total);
  return atLeast && atLeast > 0 ? `not known, at least ${formatMoney(currency, atLeast)}` : "not known";
}
