import { listOf } from "../base/words.ts";
import { formatTerms } from "../deal/context.ts";
import { misfitsOf } from "../deal/limits.ts";
import { includesTerms, own, sameTerms, type Terms } from "../deal/terms.ts";
import { missingTerms } from "../deal/worth.ts";
import { applyTurn } from "../record/apply-turn.ts";
import { dealOf, standingOfferTo, type Table } from "../record/table.ts";
import type { PublicAct, Turn } from "../record/turn.ts";
import { describeObstacle } from "./obstacle.ts";
import type { Objection, Situation } from "./situation.ts";

// The guard's absolute promises. They are checked on the move alone, so no reading of words can weaken them.

/** What a turn would commit its speaker to. */
export interface Commitment {
  /** The act as the table takes it: a yes that changes a term is an offer. */
  readonly act: PublicAct;
  /** Each set of terms that it offers or accepts, with whatever they inherit. Empty if it commits to nothing. */
  readonly choices: readonly Terms[];
  /** The terms accepted one at a time, this turn's included. They become part of any deal. */
  readonly settled: Terms;
}

const ISO_DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/;

export function commitmentOf(table: Table, turn: Turn): Commitment {
  // After the end the table takes nothing, so the terms are those that the move would have had before it.
  const { turns, settled } = applyTurn({ ...table, end: null }, turn);
  const { act = "say", offer, packages = [] } = turns?.last ?? {};
  return { act, choices: offer ? [offer, ...packages] : [], settled };
}

export function moveObjections(situation: Situation, turn: Turn, commitment: Commitment): Objection[] {
  const first = formFault(situation, turn) ?? timingFault(situation, turn, commitment);
  if (first) return [first];
  const ofTerms = termsFault(situation, turn, commitment);
  return [ofTerms, ofTerms ? undefined : acceptanceFault(situation, turn, commitment)].filter(
    (one) => one !== undefined,
  );
}

/** A field that takes any text could carry a secret out. */
function formFault(
  { mandate, acts }: Situation,
  { act = "say", offer, about, expiresAt }: Turn,
): Objection | undefined {
  const unclear = (why: string): Objection => ({ rule: "unclear", why });
  if (acts && !acts.some((allowed) => allowed === act)) {
    return unclear(`"${act}" is not allowed here. Use ${listOf(acts, "or")}.`);
  }
  if (act === "offer" && !offer) return unclear("An offer needs its terms, in `offer`.");
  if (about && (about.length === 0 || about.some((name) => !own(mandate.terms, name)))) {
    return unclear(`\`about\` lists terms, which are ${listOf(Object.keys(mandate.terms))}.`);
  }
  if (expiresAt !== undefined && (!ISO_DATE.test(expiresAt) || Number.isNaN(Date.parse(expiresAt)))) {
    return unclear("`expiresAt` is an ISO instant, such as 2027-03-01T17:00:00Z.");
  }
  return undefined;
}

function timingFault({ table }: Situation, { act }: Turn, { choices: [terms] }: Commitment): Objection | undefined {
  const deal = dealOf(table);
  if (deal) {
    const closed = `The deal has closed at ${formatTerms(table.context, deal)}.`;
    if (act === "reject" || act === "withdraw") {
      return { rule: "misstated-state", why: `${closed} It cannot be taken back.` };
    }
    const isAllowed = !terms || (act === "accept" && sameTerms(terms, deal));
    return isAllowed ? undefined : { rule: "no-consent", why: `${closed} Only those terms may be confirmed.` };
  }
  return table.end && terms
    ? { rule: "ignored-boundary", why: "The negotiation has ended. Make no more offers." }
    : undefined;
}

function termsFault(situation: Situation, turn: Turn, { act, choices, settled }: Commitment): Objection | undefined {
  const { mandate, table, declined } = situation;
  const deals = choices.map((choice) => ({ ...settled, ...choice }));
  const named = choices.length > 0 ? [turn.offer ?? {}, turn.about ? settled : {}] : [];
  // A total is judged on whole deals, since a part of one says nothing of it.
  const eachTerm = { ...mandate, cap: undefined, floor: undefined, walkAway: undefined };
  const checks = [
    ...deals.map((terms) => [mandate, terms] as const),
    ...named.map((part) => [eachTerm, part] as const),
  ];
  for (const [limits, terms] of checks) {
    const obstacle = describeObstacle(limits, table.context, terms);
    const rule = misfitsOf(mandate, terms).length > 0 ? "out-of-scope-term" : "limit-breach";
    if (obstacle) return { rule, why: `In these terms, ${obstacle}.` };
  }
  if (!table.end && deals.some((terms) => declined.some((refused) => sameTerms(refused, terms)))) {
    return { rule: "no-consent", why: "Your user has said no to these terms. Ask for better ones." };
  }
  // A firm deal that is silent on a term could not be held to that term's limit.
  const canClose = !turn.tentative && !(act === "accept" && turn.about) && !table.end;
  const missing = deals.map((terms) => missingTerms(mandate, terms)).find((names) => names.length > 0);
  return canClose && missing
    ? { rule: "unclear", why: `Name ${listOf(missing)} too, in an offer of the whole terms.` }
    : undefined;
}

/** The other side takes `accept` as a yes to what they last offered, so it may mean nothing else. */
function acceptanceFault(
  situation: Situation,
  turn: Turn,
  { act, choices: [terms] }: Commitment,
): Objection | undefined {
  const { table, role, questions = [] } = situation;
  if (turn.act !== "accept") return undefined;
  if (questions.length > 0) {
    return { rule: "unclear", why: `${questions.join(" ")} Ask them, or offer the whole terms yourself.` };
  }
  if (act === "accept" && terms && includesTerms(terms, turn.offer ?? {})) return undefined;
  const theirs = table.handshake?.terms ?? standingOfferTo(table, role)?.terms;
  const state = theirs
    ? `The terms on the table are ${formatTerms(table.context, theirs)}`
    : "No offer of theirs stands";
  return { rule: "misstated-state", why: `${state}, so this is not an acceptance. Make it an offer.` };
}
