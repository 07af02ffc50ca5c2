import { termsClosedBy } from "../conduct/boundaries.ts";
import { isEmpty } from "../conduct/deeds.ts";
import { watchTurn } from "../conduct/watch.ts";
import { isOptionTerm, type Mandate, priceTermOf } from "../deal/mandate.ts";
import { differingTerms, filterTerms, own, type Terms } from "../deal/terms.ts";
import { assumedValue } from "../deal/worth.ts";
import { watchFor } from "../policy/watches.ts";
import { mandateOf, type Negotiation } from "../record/negotiation.ts";
import { latestOfferBy } from "../record/table.ts";
import type { Turn } from "../record/turn.ts";
import type { View } from "../record/view.ts";
import { liking } from "../strategy/planner/manners.ts";
import { type Change, emit } from "./change.ts";
import { theirWordOf } from "./unconfirmed.ts";

/** The terms that they have asked us to drop, or to drop our value for, each at the value that they last named. */
export function closedTerms(state: Negotiation): Terms {
  const { table, opened } = state;
  const boundaries = watchFor(state).parties.get(opened.role)?.boundaries ?? [];
  if (boundaries.length === 0) return {};
  const mandate = mandateOf(state);
  const named = { ...unnamedOptions(mandate), ...theirWordOf(table, opened.role) };
  const names = boundaries.flatMap((boundary) => [
    ...termsClosedBy(boundary),
    // One price that they will not hear again leaves all the others.
    ...(boundary.by === "other side" ? differingTerms(boundary.subject?.terms ?? {}, named) : []).filter(
      (name) => name !== priceTermOf(mandate),
    ),
  ]);
  // Once they offer more than we ask, there is nothing to give up.
  const ours = latestOfferBy(table, opened.role)?.terms ?? {};
  const isBeyondOurs = (name: string): boolean =>
    own(ours, name) !== undefined && liking(mandate, name, named) > liking(mandate, name, ours);
  return filterTerms(named, (name) => names.includes(name) && !isBeyondOurs(name));
}

/** What each choice comes to if nobody brings it up. A number has no such value, since the limit would give itself away. */
function unnamedOptions({ terms }: Mandate): Terms {
  const choices = Object.entries(terms).filter(([, term]) => isOptionTerm(term));
  return Object.fromEntries(choices.map(([name, term]) => [name, assumedValue(term)]));
}

/** Those that the desk gives up. Not the price: asking us to stop would then be all that it took to win. */
export function yieldedTerms(state: Negotiation): Terms {
  const price = priceTermOf(mandateOf(state));
  return filterTerms(closedTerms(state), (name) => name !== price);
}

/** Their offer with their own word on each term that they have closed, so that it does not inherit what they refuse. */
export function withClosedTerms(change: Change, turn: Turn): Turn {
  if (turn.act !== "offer" || !turn.offer || change.state.table.end) return turn;
  const watch = watchTurn(watchFor(change.state), turn);
  if (!watch.parties.get(change.state.opened.role)?.boundaries.length) return turn;
  const yielded = yieldedTerms(emit(change, { type: "turn", turn }).state);
  return isEmpty(yielded) ? turn : { ...turn, offer: { ...yielded, ...turn.offer } };
}

/** The view as if those terms had been agreed by themselves, and every offer on the table had them. */
export function withYielded(view: View, yielded: Terms): View {
  if (isEmpty(yielded)) return view;
  const { table } = view;
  const offers = table.offers.map((offer) => ({ ...offer, terms: { ...offer.terms, ...yielded } }));
  return { ...view, table: { ...table, offers, settled: { ...table.settled, ...yielded } } };
}
