import { completed } from "../deal/complete-terms.ts";
import { isOptionTerm, type Mandate, priceTermOf } from "../deal/mandate.ts";
import { own, sameTerms, type Terms } from "../deal/terms.ts";
import { directionOf, reservationOf, worthOf } from "../deal/worth.ts";
import { mayOffer } from "../policy/gate.ts";
import { findLatest } from "../record/chain.ts";
import type { Move } from "../record/move.ts";
import { dealsOpenTo, latestOfferBy, standingOfferTo } from "../record/table.ts";
import type { View } from "../record/view.ts";

/**
 * A strategy's move, held to the desk's promises whichever strategy made it: one that the gate allows, never worse for the
 * user than their standing offer or than terms that the user `declined`, and never taking back a concession. An
 * acceptance names its terms.
 */
export function safeMove(view: View, move: Move, declined: readonly Terms[] = []): Move {
  const { mandate, table, you } = view;
  const worth = (terms: Terms): number => worthOf(mandate, terms);
  const isAllowed = (terms: Terms): boolean =>
    mayOffer({ author: "desk", role: you, mandate, table }, terms) && !isRuledOutBy(mandate, declined, terms);
  const reservation = reservationOf(mandate) ?? -Infinity;
  const [takeable] = dealsOpenTo(table, you)
    .filter(isAllowed)
    .sort((a, b) => worth(b) - worth(a));
  const taking = (reason: Move["reason"]): Move => ({ act: "accept", offer: takeable, reason });

  if (move.act === "accept" && takeable) return taking(move.reason);
  if (move.act === "quit") return takeable && worth(takeable) > reservation ? taking({ kind: "best-available" }) : move;
  if (move.act !== "offer" && move.act !== "accept")
    return { ...move, act: "say", offer: undefined, packages: undefined };

  const theirs = standingOfferTo(table, you)?.terms;
  // Their offer cannot be taken as it is, most often because it is partial: put it back to them whole.
  const wanted =
    move.act === "accept" ? completed(mandate, theirs ?? {}, latestOfferBy(table, you)?.terms) : move.offer;
  const offer = nearestAllowed(view, wanted, isAllowed);
  if (takeable && worth(takeable) >= (offer ? worth(offer) : reservation)) return taking({ kind: "good-enough" });
  if (!offer) return { act: "say" };
  if (offer !== move.offer) return { act: "offer", offer };
  const packages = move.packages?.filter(
    (other) => isAllowed(other) && noWorseOnPrice(mandate, other, theirs) === other,
  );
  return { ...move, packages: packages?.length ? packages : undefined };
}

/** A no to some terms is a no to all that are worse. */
export function isRuledOutBy(mandate: Mandate, declined: readonly Terms[], terms: Terms): boolean {
  return declined.some((refused) => sameTerms(refused, terms) || worthOf(mandate, terms) < worthOf(mandate, refused));
}

/** The wanted offer if it may be made, or else the latest of ours that still may. */
function nearestAllowed(
  view: View,
  wanted: Terms | undefined,
  isAllowed: (terms: Terms) => boolean,
): Terms | undefined {
  const { mandate, table, you } = view;
  const isWorthMaking = (terms: Terms): boolean =>
    isAllowed(terms) && worthOf(mandate, terms) >= (reservationOf(mandate) ?? -Infinity);
  const ours = latestOfferBy(table, you);
  const earlier = findLatest(
    table.turns,
    ({ speaker, act, offer = {} }) => speaker === you && act === "offer" && isWorthMaking(offer),
  );
  const theirs = standingOfferTo(table, you)?.terms;
  const [next, again] = [wanted, earlier?.offer].map((terms) => terms && noWorseOnPrice(mandate, terms, theirs));
  const isBound = ours !== undefined && ours.state !== "withdrawn" && isWorthMaking(ours.terms);
  const takesBack = isBound && next && again && worthOf(mandate, next) > worthOf(mandate, again);
  return [takesBack ? undefined : next, again].find((terms) => terms !== undefined && isAllowed(terms));
}

function noWorseOnPrice(mandate: Mandate, offer: Terms, theirs: Terms | undefined): Terms {
  const name = priceTermOf(mandate) ?? "";
  const [term, asked] = [own(mandate.terms, name), own(theirs, name)];
  if (!term || isOptionTerm(term) || typeof asked !== "number") return offer;
  // A monthly price for 72 months says nothing of the price for 48.
  const isLikeForLike = (term.per ?? []).every(
    (count) => (own(theirs, count) ?? own(offer, count)) === own(offer, count),
  );
  return isLikeForLike && directionOf(term) * (asked - Number(offer[name])) > 0 ? { ...offer, [name]: asked } : offer;
}
