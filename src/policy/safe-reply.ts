import { completed } from "../deal/complete-terms.ts";
import { formatTerms } from "../deal/context.ts";
import { isOptionTerm } from "../deal/mandate.ts";
import type { Terms } from "../deal/terms.ts";
import { worthOf } from "../deal/worth.ts";
import { actOf, type Purpose } from "../language/brief.ts";
import { plainMessage } from "../language/write/plain.ts";
import { USUAL_STYLE } from "../record/events.ts";
import { readingOfMove } from "../record/reading.ts";
import { dealOf, latestOfferBy, standingOfferTo } from "../record/table.ts";
import type { AgentReply } from "../record/view.ts";
import type { Circumstances } from "./circumstances.ts";
import { needsYes, type Screening, screen } from "./gate.ts";
import { accountOf } from "./reasons.ts";

const PURPOSES: Partial<Record<string, Purpose>> = {
  offer: "counter",
  accept: "accept",
  reject: "decline",
  quit: "walk-away",
};

/**
 * What goes in place of a reply that was blocked once too often, made from the record alone. It keeps the agent's move
 * if only the words were at fault, and otherwise gives nothing new away.
 */
export function safeReply(circumstances: Circumstances, blocked: Screening): AgentReply {
  const { role, table } = circumstances;
  if (blocked.turn.to !== undefined) return { to: blocked.turn.to, text: reportOf(circumstances) };

  const worded = (
    purpose: Purpose,
    offer?: Terms,
    tentative = offer !== undefined && needsYes(circumstances),
  ): AgentReply => {
    const text = plainMessage({ speaker: role, purpose, offer, tentative, table, style: USUAL_STYLE, seed: 0 });
    return { act: actOf(purpose), text, ...(offer && { offer }), ...(tentative && { tentative }) };
  };
  const intended = blocked.isMoveSound && !blocked.turn.about ? PURPOSES[blocked.turn.act ?? ""] : undefined;
  const deal = dealOf(table);
  const isStopped = circumstances.watch.parties.get(role)?.boundaries.some(({ subject }) => subject === undefined);
  const waiting = table.handshake?.awaiting.includes(role) ? table.handshake.terms : undefined;
  const held = heldTerms(circumstances);
  const candidates = [
    intended && worded(intended, blocked.turn.offer, blocked.turn.tentative === true),
    deal && worded("confirm", deal, false),
    !table.end && isStopped && worded("walk-away"),
    waiting && worded("wait"),
    waiting && worded("accept", waiting, true),
    held && worded("hold", held),
    worded(table.end ? "farewell" : "invite"),
  ];
  const passing = candidates.find(
    (reply) => reply && screen(circumstances, reply, readingOfMove(reply)).objections.length === 0,
  );
  return passing || { act: table.end ? "say" : "quit", text: "" };
}

/** Our last offer, or else what the user hopes for. Never a limit for want of a target, nor more than they ask. */
function heldTerms({ role, table, mandate }: Circumstances): Terms | undefined {
  const ours = latestOfferBy(table, role)?.terms ?? {};
  const terms = completed(mandate, {}, ours);
  const showsLimit = Object.entries(mandate.terms).some(
    ([name, term]) => !isOptionTerm(term) && terms[name] === term.limit && ours[name] !== term.limit,
  );
  const theirs = standingOfferTo(table, role)?.terms;
  return showsLimit || (theirs && worthOf(mandate, { ...terms, ...theirs }) > worthOf(mandate, terms))
    ? undefined
    : terms;
}

/** The state of the negotiation, for the user. */
function reportOf(circumstances: Circumstances): string {
  const { role, table } = circumstances;
  const { handshake, context, end } = table;
  if (end || !handshake?.awaiting.includes(role)) return accountOf(circumstances);
  return `These terms need your approval: ${formatTerms(context, handshake.terms)}. There is no deal yet. Do you approve?`;
}
