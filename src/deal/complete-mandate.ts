import { isOptionTerm, type Mandate, type NumberTerm, type PartialMandate, type Term } from "./mandate.ts";
import { usualPreference } from "./roles.ts";
import type { Role } from "./terms.ts";

/** A usable mandate from a transcript's partial one. A number term whose direction cannot be told is left out. */
export function completeMandate(partial: PartialMandate, role: Role): Mandate {
  const terms = Object.entries(partial.terms ?? {}).flatMap(([name, term]): [string, Term][] => {
    if (isOptionTerm(term)) return [[name, term]];
    const prefer = term.prefer ?? impliedPreference(term, role);
    return prefer ? [[name, { ...term, prefer }]] : [];
  });
  return { ...partial, role, terms: Object.fromEntries(terms) };
}

function impliedPreference({ target, limit, unit }: Partial<NumberTerm>, role: Role): "low" | "high" | undefined {
  return directionFrom(target, limit) ?? (unit === undefined ? usualPreference(role) : undefined);
}

/** A target is on the better side of its limit, which tells the way that a term is wanted. */
export function directionFrom(target: number | undefined, limit: number | undefined): "low" | "high" | undefined {
  if (target === undefined || limit === undefined || target === limit) return undefined;
  return target < limit ? "low" : "high";
}
