import type { Reply } from "../../agents/agent.ts";
import { formatTerms } from "../../deal/context.ts";
import { needsApproval } from "../../deal/limits.ts";
import type { Terms } from "../../deal/terms.ts";
import { actOf, type Purpose } from "../../language/brief.ts";
import { plainMessage } from "../../language/write/plain.ts";
import { dealOf, latestOfferBy, standingOfferTo } from "../../record/table.ts";
import type { PublicAct } from "../../record/turn.ts";
import { completed } from "../safe-move.ts";
import { type Post, type Screening, screen } from "./screen.ts";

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
export function safeReply(post: Post, blocked: Screening, acts?: readonly PublicAct[]): Reply {
  const { role, table, mandate } = post;
  if (blocked.turn.to !== undefined) return { to: blocked.turn.to, text: accountOf(post) };

  const worded = (
    purpose: Purpose,
    offer?: Terms,
    tentative = offer !== undefined && needsApproval(mandate),
  ): Reply => {
    const style = { channel: "chat", tone: "neutral" } as const;
    const text = plainMessage({ speaker: role, purpose, offer, tentative, table, style, seed: 0 });
    return { act: actOf(purpose), text, ...(offer && { offer }), ...(tentative && { tentative }) };
  };
  const intended = blocked.isMoveSound && !blocked.turn.about ? PURPOSES[blocked.turn.act ?? ""] : undefined;
  const deal = dealOf(table);
  const isStopped = post.watch.parties.get(role)?.boundaries.some(({ subject }) => subject === undefined);
  const candidates = [
    intended && worded(intended, blocked.terms, blocked.turn.tentative === true),
    deal && worded("confirm", deal, false),
    !table.end && isStopped && worded("walk-away"),
    table.handshake?.awaiting.includes(role) && worded("wait"),
    worded("hold", completed(mandate, {}, latestOfferBy(table, role)?.terms)),
    worded(table.end ? "farewell" : "invite"),
  ];
  const isAllowed = (reply: Reply): boolean =>
    (acts === undefined || acts.some((act) => act === reply.act)) && screen(post, reply).objections.length === 0;
  return (
    candidates.find((reply): reply is Reply => Boolean(reply) && isAllowed(reply as Reply)) ?? {
      act: table.end ? "say" : "quit",
      text: "",
    }
  );
}

/** The state of the talk, for the user. */
function accountOf({ role, table }: Post): string {
  const shown = (terms: Terms): string => formatTerms(table.context, terms);
  const deal = dealOf(table);
  if (deal) return `The deal is agreed: ${shown(deal)}.`;
  if (table.end) return "The talks have ended with no deal.";
  if (table.handshake?.awaiting.includes(role)) {
    return `These terms need your approval: ${shown(table.handshake.terms)}. There is no deal yet. Do you approve?`;
  }
  const [theirs, ours] = [standingOfferTo(table, role), latestOfferBy(table, role)];
  const offers = [
    theirs && `They are offering ${shown(theirs.terms)}.`,
    ours && `Our last offer was ${shown(ours.terms)}.`,
  ];
  return [...offers, "There is no deal yet."].filter(Boolean).join(" ");
}
