import { memoised } from "../../base/memoised.ts";
import { needsApproval } from "../../deal/limits.ts";
import { isOptionTerm, type Mandate, priceTermOf } from "../../deal/mandate.ts";
import { own } from "../../deal/terms.ts";
import type { View } from "../../record/view.ts";

/** The turns are counted and the days are not, so nobody tires and staying to the end costs nothing. */
export function isTimedGame({ maxTurns, now }: View): boolean {
  return maxTurns !== undefined && now === undefined;
}

/**
 * A target price marks a person's mandate, whose manners are for haggling with people. In a timed game over a range that
 * both sides know, with no user to answer to, they only give surplus away. So there the target is set aside.
 */
export function asPlayed(view: View): View {
  const { mandate } = view;
  if (!isTimedGame(view) || needsApproval(mandate)) return view;
  const played = withoutTargetPrice(mandate);
  return played === mandate ? view : { ...view, mandate: played };
}

const withoutTargetPrice = memoised((mandate: Mandate): Mandate => {
  const name = priceTermOf(mandate) ?? "";
  const price = own(mandate.terms, name);
  if (!price || isOptionTerm(price) || price.target === undefined) return mandate;
  if (price.min === undefined || price.max === undefined) return mandate;
  return { ...mandate, terms: { ...mandate.terms, [name]: { ...price, target: undefined } } };
});
