import type { Breach } from "../deal/limits.ts";
import { isOptionTerm } from "../deal/mandate.ts";
import { own, sameTerms, type Terms, type Value } from "../deal/terms.ts";
import { directionOf } from "../deal/worth.ts";
import { fits, isComparable, isEmpty, isSame } from "./deeds.ts";
import type { Approval, Party } from "./party.ts";

/** Whether a go-ahead lets the party close on these terms. */
export function covers(party: Party, approval: Approval, terms: Terms): boolean {
  if (approval.kind === "exact") return sameTerms(approval.terms, terms);
  return Object.entries(approval.terms).every(([name, approved]) => {
    const value = own(terms, name);
    return value === undefined || isAsGood(party, name, value, approved);
  });
}

/** Whether the user has since named terms that cross the limit at least as far, which moves it for those terms. */
export function isWaived(party: Party, breach: Breach, terms: Terms): boolean {
  return party.approvals.some((approval) => {
    if (!("term" in breach)) return !isEmpty(approval.terms) && fits(approval.terms, terms);
    const approved = own(approval.terms, breach.term);
    const isLater = approval.turn >= (own(party.limitTurns, breach.term) ?? 0);
    return (
      isComparable(approved, breach.value) &&
      approved !== undefined &&
      isLater &&
      isAsGood(party, breach.term, breach.value, approved)
    );
  });
}

function isAsGood(party: Party, name: string, value: Value, than: Value): boolean {
  if (isSame(value, than)) return true;
  const term = own(party.mandate.terms, name);
  if (term === undefined) return false;
  if (!isOptionTerm(term)) return directionOf(term) * (Number(value) - Number(than)) > 0;
  return (own(term.options, String(value)) ?? -Infinity) > (own(term.options, String(than)) ?? Infinity);
}
