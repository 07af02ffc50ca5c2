import { type History, historyOf, understood } from "../../belief/history.ts";
import { countsMoney, isPersonal } from "../../belief/scales.ts";
import { surroundingsOf } from "../../belief/wants.ts";
import { isWithinMandate, misfitsOf } from "../../deal/limits.ts";
import { isOptionTerm, type Mandate, priceTermOf } from "../../deal/mandate.ts";
import { type Space, spaceOf } from "../../deal/space.ts";
import { own, type Terms } from "../../deal/terms.ts";
import { directionOf, reservationOf, worthOf } from "../../deal/worth.ts";
import { standingOfferTo } from "../../record/table.ts";
import type { View } from "../../record/view.ts";
import { type Clock, clockOf } from "./clock.ts";

export interface Deal {
  readonly terms: Terms;
  readonly worth: number;
}

/** The facts of one decision, before any guessing. */
export interface Situation {
  readonly view: View;
  readonly history: History;
  readonly clock: Clock;
  readonly space: Space;
  /** Whether worth is counted in money. Such talks are with people, and keep to their manners. */
  readonly inMoney: boolean;
  /** The user is a person, so our offers should look like a person's. */
  readonly isPersonal: boolean;
  /** The best of their standing offers that we may take. */
  readonly standing: Deal | undefined;
  /** What their standing offer is worth once anything that we cannot place is left out. We never bid below it. */
  readonly floor: number;
  /** The best for us of all their offers that we could agree to, standing or not. */
  readonly theirBest: Deal | undefined;
  /** Their latest offer is better for us than the one before. */
  readonly theyMoved: boolean;
  /** Our latest offer, if the mandate still allows it. */
  readonly ourLast: Deal | undefined;
}

export const WORTH_TOLERANCE = 1e-9;

export function situationOf(view: View): Situation {
  const { mandate, table, you, now } = view;
  const history = historyOf(view);
  const offer = standingOfferTo(table, you);
  const hasLapsed =
    offer?.expiresAt !== undefined && now !== undefined && Date.parse(offer.expiresAt) < Date.parse(now);
  const onTable =
    offer && !hasLapsed
      ? [offer.terms, ...(offer.packages ?? [])].map((terms) => ({ ...table.settled, ...terms }))
      : [];
  const [before, latest] = history.rounds.slice(-2).map(({ theirs }) => theirs && worthOf(mandate, theirs));
  const standing = bestAgreeable(mandate, onTable);
  return {
    view,
    history,
    clock: clockOf(view, history, standing !== undefined),
    space: spaceOf(mandate, surroundingsOf(view, history)),
    inMoney: countsMoney(mandate),
    isPersonal: isPersonal(mandate),
    standing,
    floor:
      bestAgreeable(
        mandate,
        onTable.map((terms) => understood(mandate, terms)),
      )?.worth ?? -Infinity,
    theirBest: bestAgreeable(mandate, history.theirOffers),
    theyMoved: latest !== undefined && before !== undefined && latest > before,
    ourLast: bestAgreeable(mandate, history.ourOffers.slice(-1)),
  };
}

/** The best of the offers that is whole, crosses no limit and is no worse than no deal. */
export function bestAgreeable(mandate: Mandate, offers: readonly Terms[]): Deal | undefined {
  const least = (reservationOf(mandate) ?? -Infinity) - WORTH_TOLERANCE;
  return offers
    .filter((terms) => misfitsOf(mandate, terms).length === 0)
    .map((terms) => ({ terms, worth: worthOf(mandate, terms) }))
    .filter(({ worth }) => worth >= least)
    .sort((a, b) => b.worth - a.worth)
    .find(({ terms }) => isWithinMandate(mandate, terms));
}

/** The terms with every default spelt out, since an offer of ours names every term. */
export function spelledOut(mandate: Mandate, terms: Terms): Terms {
  return Object.fromEntries(
    Object.entries(mandate.terms).flatMap(([name, term]) => {
      const value = own(terms, name) ?? term.default;
      return value === undefined ? [] : [[name, value]];
    }),
  );
}

/** Whether the terms give all that the user hoped for. Targets on side terms say nothing while the price has none. */
export function meetsTargets(mandate: Mandate, terms: Terms): boolean {
  const price = priceTermOf(mandate);
  const whole = spelledOut(mandate, terms);
  return Object.entries(mandate.terms).every(([name, term]) => {
    if (term.target === undefined) return price !== undefined && name !== price;
    const value = own(whole, name);
    if (!isOptionTerm(term)) return directionOf(term) * (Number(value) - term.target) >= 0;
    return (own(term.options, String(value)) ?? -Infinity) >= (own(term.options, term.target) ?? -Infinity);
  });
}
