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
  if (target !== undefined && limit !== undefined && target !== limit) return target < limit ? "low" : "high";
  return unit === undefined ? usualPreference(role) : undefined;
}
