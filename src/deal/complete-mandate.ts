import type { Context } from "./context.ts";
import { isOptionTerm, type Mandate, type PartialMandate, type Term } from "./mandate.ts";
import { holdsMoney } from "./quote/basis.ts";
import { usualPreference } from "./roles.ts";
import { own, type Role } from "./terms.ts";

/** A usable mandate from a transcript's partial one. A number term whose direction cannot be told is left out. */
export function completeMandate(partial: PartialMandate, role: Role, context: Context): Mandate {
  const terms = Object.entries(partial.terms ?? {}).flatMap(([name, term]): [string, Term][] => {
    if (isOptionTerm(term)) return [[name, term]];
    const issue = own(context.issues, name);
    const isMoney = term.unit === undefined && !(issue && "unit" in issue);
    const usual = isMoney ? priceDirection(context, role) : undefined;
    const prefer = term.prefer ?? directionFrom(term.target, term.limit) ?? usual;
    return prefer ? [[name, { ...term, prefer }]] : [];
  });
  return withUnits({ currency: context.currency, ...partial, role, terms: Object.fromEntries(terms) }, context);
}

/** A term with no unit is money, so one that is not takes the unit that both sides know it by. */
export function withUnits(mandate: Mandate, { issues }: Context): Mandate {
  const terms = Object.entries(mandate.terms).map(([name, term]): [string, Term] => {
    const issue = own(issues, name);
    const isCounted = issue && "unit" in issue && !holdsMoney(issue) && !isOptionTerm(term) && term.unit === undefined;
    return [name, isCounted ? { ...term, unit: issue.unit } : term];
  });
  return { ...mandate, terms: Object.fromEntries(terms) };
}

/** The way that a role wants a price to go, from its own name or its counterpart's. */
export function priceDirection({ roles }: Context, role: Role): "low" | "high" | undefined {
  const ours = usualPreference(role);
  if (ours) return ours;
  const theirs = usualPreference(roles.find((other) => other !== role) ?? "");
  return theirs && (theirs === "low" ? "high" : "low");
}

/** A target is on the better side of its limit, which tells the way that a term is wanted. */
export function directionFrom(target: number | undefined, limit: number | undefined): "low" | "high" | undefined {
  if (target === undefined || limit === undefined || target === limit) return undefined;
  return target < limit ? "low" : "high";
}
