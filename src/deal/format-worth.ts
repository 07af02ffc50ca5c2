import { isMoneyTerm, type Mandate } from "./mandate.ts";
import { formatMoney, roundMoney } from "./money.ts";

/** An amount of worth: money where the mandate has money, and otherwise points. */
export function formatWorth(mandate: Mandate, worth: number): string {
  const isMoney = mandate.currency !== undefined || Object.values(mandate.terms).some(isMoneyTerm);
  if (isMoney) return formatMoney(mandate.currency, roundMoney(mandate.currency, Math.abs(worth)));
  return `${Number(Math.abs(worth).toPrecision(3))} points`;
}
