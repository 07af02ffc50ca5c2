import { listOf, sentences } from "../base/words.ts";
import { contextOf, formatValue, labelOf } from "../deal/context.ts";
import { formatWorth } from "../deal/format-worth.ts";
import { isWithinMandate } from "../deal/limits.ts";
import { isOptionTerm, priceTermOf } from "../deal/mandate.ts";
import { distance, roundMoney } from "../deal/money.ts";
import { quoteFor, spreadPrice } from "../deal/quote/total.ts";
import { own, type Terms } from "../deal/terms.ts";
import { allInTotal, directionOf, missingTerms, worthOf } from "../deal/worth.ts";
import { describeObstacle } from "../policy/obstacle.ts";
import type { Reason } from "../record/move.ts";
import type { Claim } from "../record/reading.ts";
import { latestOfferBy, standingOfferTo } from "../record/table.ts";
import type { View } from "../record/view.ts";
import { isRuledOutBy } from "./safe-move.ts";
import { hasSteppedBack } from "./step-back.ts";

// The reasons for a move, in money. They name limits and targets, so they are for the user's eyes only.

/** As a share of the price that we asked for. */
const MAX_PLAUSIBLE_WINDFALL = 0.25;

const PRESSURES: readonly (readonly [Claim["kind"], string])[] = [
  ["limit", "They say that they can go no further"],
  ["deadline", "They say that time is short"],
  ["rival", "They say that someone else is interested"],
];

export function explainOffer(view: View, offer: Terms, reason: Reason | undefined, declined: readonly Terms[]): string {
  const { mandate, table, you } = view;
  const money = (amount: number): string => formatWorth(mandate, amount);
  const worth = worthOf(mandate, offer);
  const ours = latestOfferBy(table, you)?.terms;
  const theirs = standingOfferTo(table, you)?.terms;
  const cost = ours ? worthOf(mandate, ours) - worth : 0;
  const names = (terms: readonly string[] | undefined): string => listOf((terms ?? []).map(labelOf));

  const isRuledOut = (terms: Terms): boolean => isRuledOutBy(mandate, declined, terms);

  const move = (): string => {
    if (!ours) {
      const place = againstTarget(view, offer);
      if (!place) return "This opening leaves you room to move.";
      return `Open ${place}${place.startsWith("at ") ? "" : ", to leave room to move"}.`;
    }
    if (reason?.give?.length && reason.get?.length) {
      const net = cost > 0 ? money(cost) : "nothing";
      return `Offer a trade: you give on ${names(reason.give)} if they move on ${names(reason.get)}. It costs you ${net}.`;
    }
    const price = priceTermOf(mandate) ?? "";
    if (cost < 0 && own(offer, price) === own(theirs, price)) return "This takes their price, and asks for the rest.";
    if (cost < 0 && isRuledOut(ours)) return "Your no rules out your own last offer too, so this one steps back.";
    if (cost < 0) return "Your last offer no longer fits your limits or your alternative, so this one steps back.";
    if (cost === 0 && hasSteppedBack(view)) return "It is no better than an earlier offer of theirs, so give nothing.";
    if (cost === 0) return "Hold your ground this time.";
    return `Give ${money(cost)}${reason?.kind === "last-chance" ? ", as a last try for a deal" : " to keep them moving"}.`;
  };
  const isRefused = theirs && isWithinMandate(mandate, theirs) && isRuledOut(theirs);
  return sentences(
    isRefused ? "Their offer is no better than what you declined." : theirs && whyNot(view, theirs, worth),
    move(),
  );
}

export function explainAcceptance(view: View, terms: Terms, reason: Reason | undefined): string {
  const { mandate } = view;
  const gain = mandate.alternative ? worthOf(mandate, terms) - worthOf(mandate, mandate.alternative) : undefined;
  const points = [
    "This is within your limits",
    againstTarget(view, terms),
    gain && `${formatWorth(mandate, gain)} ${gain > 0 ? "better" : "worse"} than your alternative`,
  ].filter((point): point is string => Boolean(point));
  const isSpent = reason?.kind === "best-available" || reason?.kind === "last-chance";
  return sentences(
    `${listOf(points)}.`,
    isSpent && "Pushing on is more likely to lose the deal than to improve it.",
    warnOfWindfall(view, terms),
  );
}

/** A final offer or a deadline may be a bluff. Whether to call it is the user's choice, so they are told what is at risk. */
export function warnOfPressure({ mandate, table, you }: View, claims: readonly Claim[] = []): string | undefined {
  const pressure = PRESSURES.find(([kind]) => claims.some((claim) => claim.kind === kind))?.[1];
  const theirs = standingOfferTo(table, you)?.terms;
  if (!pressure || !theirs || !isWithinMandate(mandate, theirs)) return undefined;
  const gain = mandate.alternative && worthOf(mandate, theirs) - worthOf(mandate, mandate.alternative);
  if (gain !== undefined && gain <= 0) return undefined;
  const stake =
    gain === undefined ? "is within your limits" : `beats your alternative by ${formatWorth(mandate, gain)}`;
  return `${pressure}, and their offer ${stake}. If you believe them, accept it instead.`;
}

/** Nobody offers far more than they were asked for, so such a figure was more likely misread or mistyped. */
export function warnOfWindfall({ mandate, context, table, you }: View, terms: Terms): string | undefined {
  const name = priceTermOf(mandate) ?? "";
  const term = own(mandate.terms, name);
  if (!term || isOptionTerm(term)) return undefined;
  const [asked, given] = [own(latestOfferBy(table, you)?.terms, name) ?? term.target, own(terms, name)];
  if (typeof asked !== "number" || typeof given !== "number") return undefined;
  if (directionOf(term) * (given - asked) <= MAX_PLAUSIBLE_WINDFALL * Math.abs(asked)) return undefined;
  return `${formatValue(context, name, given)} is far better than you hoped for. Check that it is what they meant.`;
}

/** Their other lines move the price at which the target and the limit are reached, so the gaps would otherwise look wrong. */
export function noteOnLines({ mandate }: View, terms: Terms): string | undefined {
  const total = mandate.quoted && allInTotal(mandate, terms);
  if (!mandate.quoted || typeof total !== "number" || total === own(terms, priceTermOf(mandate) ?? ""))
    return undefined;
  const { basis } = mandate.quoted;
  const spread = basis.every || basis.perUnit ? spreadPrice(quoteFor(mandate.quoted, terms), basis) : undefined;
  const each =
    spread === undefined || basis.term === undefined
      ? ""
      : `, or ${formatValue(contextOf(mandate), basis.term, roundMoney(mandate.currency, spread))}`;
  return `With all their lines, it comes to ${formatWorth(mandate, total)}${each}.`;
}

export function explainLeaving(view: View): string {
  const theirs = standingOfferTo(view.table, view.you)?.terms;
  const why = theirs && whyNot(view, theirs, undefined);
  const fallback = view.mandate.alternative ? "Take your alternative." : "No deal is better than a bad one.";
  return sentences(why, "They are not likely to move far enough, so walk away.", fallback);
}

function whyNot({ mandate, context }: View, theirs: Terms, ourWorth: number | undefined): string {
  const obstacle = describeObstacle(mandate, context, theirs);
  if (obstacle) return `Their offer won't do: ${obstacle}.`;
  const missing = missingTerms(mandate, theirs);
  if (missing.length > 0) return `They have not said anything about ${listOf(missing.map(labelOf))} yet.`;
  const worth = worthOf(mandate, theirs);
  const shortfall = mandate.alternative ? worthOf(mandate, mandate.alternative) - worth : 0;
  if (shortfall > 0) return `Their offer is ${formatWorth(mandate, shortfall)} worse than your alternative.`;
  if (ourWorth === undefined) return "";
  if (mandate.quoted && allInTotal(mandate, theirs) === null) return "Their total is not known yet.";
  return `You could take their offer, but there is up to ${formatWorth(mandate, ourWorth - worth)} more to ask for.`;
}

/** "$50 per month under your target rent", or nothing if there is no target. */
function againstTarget({ mandate, context }: View, terms: Terms): string {
  const name = priceTermOf(mandate) ?? "";
  const [target, value] = [own(mandate.terms, name)?.target, own(terms, name)];
  if (typeof target !== "number" || typeof value !== "number") return "";
  const gap = formatValue(context, name, distance(value, target));
  return `${value === target ? "at" : `${gap} ${value > target ? "over" : "under"}`} your target ${labelOf(name)}`;
}
