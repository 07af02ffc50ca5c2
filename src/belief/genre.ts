import { memoised } from "../base/memoised.ts";
import { isMoneyTerm, type Mandate, priceTermOf } from "../deal/mandate.ts";
import { own } from "../deal/terms.ts";

/**
 * What kind of negotiation a mandate is for. It decides which counterparts are expected, and which manners are kept.
 */
export interface Genre {
  /** The name of the price, if there is one. */
  readonly price: string | undefined;
  /** There is only one term. */
  readonly isLone: boolean;
  /** Worth is counted in money, as a person's is, rather than in points. */
  readonly inMoney: boolean;
  /** A person is haggling over money. A study's mandate states no target, and leaves nothing to approve. */
  readonly isPersonal: boolean;
  /** A price is traded against other terms with a program, whose steps are regular enough to be weighed. */
  readonly facesTrader: boolean;
}

export const genreOf = memoised((mandate: Mandate): Genre => {
  const price = priceTermOf(mandate);
  const term = own(mandate.terms, price ?? "");
  const isLone = Object.keys(mandate.terms).length === 1;
  const inMoney = term !== undefined && isMoneyTerm(term) && (term.worth ?? 1) === 1;
  const isPersonal = inMoney && (term.target !== undefined || mandate.approval !== "within-limits");
  return { price, isLone, inMoney, isPersonal, facesTrader: price !== undefined && !isLone && !isPersonal };
});
