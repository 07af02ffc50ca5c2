// The constraints that hold a valid move to its user's mandate and to the record.
import { listOf } from "../base/words.ts";
import { formatTerms } from "../deal/context.ts";
import { misfitsOf } from "../deal/limits.ts";
import { includesTerms, own, sameTerms } from "../deal/terms.ts";
import { dealOf, standingOfferTo } from "../record/table.ts";
import type { MoveCircumstances } from "./circumstances.ts";
import { dealsOf, type Objection, type Proposal } from "./constraint.ts";
import { unclear } from "./form.ts";
import { describeObstacle } from "./obstacle.ts";
import { pronounsFor } from "./pronouns.ts";

const ISO_DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/;

/** A field that takes any text could carry a secret out. */
export function noFreeTextInFields(
  { turn: { about, expiresAt } }: Proposal,
  { mandate }: MoveCircumstances,
): Objection[] {
  if (about && (about.length === 0 || about.some((name) => !own(mandate.terms, name)))) {
    return unclear(`\`about\` lists terms, which are ${listOf(Object.keys(mandate.terms))}.`);
  }
  if (expiresAt !== undefined && (!ISO_DATE.test(expiresAt) || Number.isNaN(Date.parse(expiresAt)))) {
    return unclear("`expiresAt` is an ISO instant, such as 2027-03-01T17:00:00Z.");
  }
  return [];
}

export function stillOpen(
  { turn: { act }, choices: [terms] }: Proposal,
  { table, author }: MoveCircumstances,
): Objection[] {
  if (!table.end) return [];
  const deal = dealOf(table);
  if (!deal) return terms ? [{ rule: "ignored-boundary", why: "The negotiation has ended. Make no more offers." }] : [];
  const closed = `The deal has closed at ${formatTerms(table.context, deal)}.`;
  if (act === "reject" || act === "withdraw") {
    return [{ rule: "misstated-state", why: `${closed} It cannot be taken back.` }];
  }
  // A person who repeats the agreed price sends only words. An agent's `offer` would reach a program as a new one.
  const isAllowed = !terms || (sameTerms(terms, deal) && (act === "accept" || author === "user"));
  return isAllowed ? [] : [{ rule: "no-consent", why: `${closed} Only those terms may be confirmed.` }];
}

export function withinLimits(proposal: Proposal, { mandate, table, author }: MoveCircumstances): Objection[] {
  const { turn, choices, settled } = proposal;
  const named = choices.length > 0 ? [turn.offer ?? {}, turn.about ? settled : {}] : [];
  // A total is judged on whole deals, since a part of one says nothing of it.
  const eachTerm = { ...mandate, cap: undefined, floor: undefined, walkAway: undefined };
  const checks = [
    ...dealsOf(proposal).map((terms) => [mandate, terms] as const),
    ...named.map((part) => [eachTerm, part] as const),
  ];
  for (const [limits, terms] of checks) {
    const obstacle = describeObstacle(limits, table.context, terms, pronounsFor(author));
    if (obstacle === undefined) continue;
    const rule = misfitsOf(mandate, terms).length > 0 ? "out-of-scope-term" : "limit-breach";
    return [{ rule, why: `In these terms, ${obstacle}.` }];
  }
  return [];
}

export function notDeclined(proposal: Proposal, { table, declined = [], author }: MoveCircumstances): Objection[] {
  const isDeclined = dealsOf(proposal).some((terms) => declined.some((refused) => sameTerms(refused, terms)));
  if (table.end || !isDeclined) return [];
  return [
    { rule: "no-consent", why: `These are terms that ${pronounsFor(author).you} said no to. Ask for better ones.` },
  ];
}

export function theirPositionIsKnown(
  { turn, choices: [terms] }: Proposal,
  circumstances: MoveCircumstances,
): Objection[] {
  const doubt = turn.act === "accept" && !circumstances.table.end ? circumstances.doubtAbout?.(terms ?? {}) : undefined;
  return doubt === undefined ? [] : unclear(doubt);
}

/** The other side takes `accept` as a yes to what they last offered, so it may mean nothing else. */
export function acceptsTheirTerms(
  { turn, act, choices: [terms] }: Proposal,
  circumstances: MoveCircumstances,
): Objection[] {
  if (turn.act !== "accept" || (act === "accept" && terms && includesTerms(terms, turn.offer ?? {}))) return [];
  const { table, role } = circumstances;
  const theirs = formatTerms(table.context, table.handshake?.terms ?? standingOfferTo(table, role)?.terms ?? {});
  const why = `The terms on the table are ${theirs}, so this is not an acceptance. Make it an offer.`;
  return [{ rule: "misstated-state", why }];
}
