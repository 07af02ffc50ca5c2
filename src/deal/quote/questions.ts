import { formatMoney } from "../money.ts";
import type { PriceBasis } from "./basis.ts";
import type { Gap } from "./cost.ts";

/** What is missing from a total, as a sentence that quotes their words. */
export function describeGap({ kind, line }: Gap, { currency }: Pick<PriceBasis, "currency">): string {
  const said = line.source ? ` They wrote: "${line.source.words}"` : "";
  const money = (amount = 0): string => formatMoney(currency, Math.abs(amount));
  const figure = line.percent === undefined ? money(line.amount) : `${line.percent}%`;
  switch (kind) {
    case "unpriced":
      return line.kind === "intro"
        ? `They gave no price for the time after the introductory rate.${said}`
        : `They gave no amount for "${line.label}".${said}`;
    case "unplaced":
      return `It is not clear what ${line.label} is for.${said}`;
    case "unsure":
      return `It is not certain how "${line.label}" counts${(line.amount ?? line.percent) ? ` (${figure})` : ""}.${said}`;
    case "difference":
      return `Their total is ${money(line.amount)} ${(line.amount ?? 0) > 0 ? "more" : "less"} than its lines add up to.${said}`;
    case "vesting":
      return `They did not say how much of "${line.label}" vests in the first year.${said}`;
    case "loan":
      return `They gave the amount financed, but not the payments or the interest.${said}`;
    case "length":
      return `They did not say for how long ${figure} is paid.${said}`;
    case "quantity":
      return `They did not say how many times ${figure} is paid.${said}`;
  }
}
