import { listOf } from "../base/words.ts";
import { type Context, formatValue, labelOf } from "../deal/context.ts";
import { formatWorth } from "../deal/format-worth.ts";
import { type Breach, breachesOf, misfitsOf } from "../deal/limits.ts";
import { isOptionTerm, isPayer, type Mandate, priceTermOf } from "../deal/mandate.ts";
import { distance, roundMoney } from "../deal/money.ts";
import { own, type Terms } from "../deal/terms.ts";
import { type Pronouns, TO_THE_USER } from "./pronouns.ts";

/** What stands in the way of these terms, or undefined if the mandate allows them. */
export function describeObstacle(
  mandate: Mandate,
  context: Context,
  terms: Terms,
  pronouns = TO_THE_USER,
): string | undefined {
  const [misfit] = misfitsOf(mandate, terms);
  if (misfit?.kind === "unknown-term") {
    return `"${misfit.term}" is not one of the terms, which are ${listOf(Object.keys(mandate.terms).map(labelOf))}`;
  }
  if (misfit) {
    const term = own(mandate.terms, misfit.term);
    const choices = term && isOptionTerm(term) ? `, which may be ${listOf(Object.keys(term.options), "or")}` : "";
    return `"${misfit.value}" does not fit ${labelOf(misfit.term)}${choices}`;
  }
  const breaches = breachesOf(mandate, terms).map((breach) => describeBreach(mandate, context, breach, pronouns));
  return breaches.length > 0 ? listOf(breaches) : undefined;
}

function describeBreach(mandate: Mandate, context: Context, breach: Breach, { you, your }: Pronouns): string {
  if (breach.kind === "never") return `${you} ruled out "${breach.value}" for ${labelOf(breach.term)}`;
  const gap = distance(breach.value, breach.limit);
  const side = breach.value > breach.limit ? "over" : "under";
  if (breach.kind === "limit") {
    const given = mandate.quoted?.mandate;
    const isSpread =
      given && breach.term === priceTermOf(given) && (given.cap ?? given.floor) === undefined && isPayer(given);
    const shown = formatValue(context, breach.term, isSpread && gap > 1 ? roundMoney(mandate.currency, gap) : gap);
    return `${labelOf(breach.term)}${isSpread ? ", with all their lines," : ""} is ${shown} ${side} ${your} limit`;
  }
  if (breach.kind === "walkAway") return `the deal is ${formatWorth(mandate, gap)} short of ${your} walk-away point`;
  return `the all-in total is ${formatWorth(mandate, gap)} ${side} ${your} ${breach.kind}`;
}
