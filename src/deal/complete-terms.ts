import type { Mandate } from "./mandate.ts";
import { filterTerms, own, type Terms } from "./terms.ts";
import { assumedValue } from "./worth.ts";

/** Whole terms: those given, then ours as they stand, then what the user hopes for. */
export function completed(mandate: Mandate, given: Terms, standing: Terms | undefined): Terms {
  const hopes = Object.entries(mandate.terms).map(([name, term]) => [
    name,
    term.default ?? term.target ?? assumedValue(term),
  ]);
  const isKnown = (name: string): boolean => own(mandate.terms, name) !== undefined;
  return { ...Object.fromEntries(hopes), ...filterTerms(standing ?? {}, isKnown), ...given };
}
