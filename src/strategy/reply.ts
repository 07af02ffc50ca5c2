import { seedOf } from "../base/random.ts";
import { needsApproval } from "../deal/limits.ts";
import { sameTerms } from "../deal/terms.ts";
import type { Brief, Purpose } from "../language/brief.ts";
import { wordMove } from "../reading/read-back.ts";
import { type Style, USUAL_STYLE } from "../record/events.ts";
import type { Move } from "../record/move.ts";
import { hasSaidYes, latestOfferBy } from "../record/table.ts";
import type { AgentReply, View } from "../record/view.ts";

/** A strategy's move as a turn of the agent protocol, with its words. Its reason stays behind: that is the user's. */
export function replyOf(view: View, move: Move, style: Style = USUAL_STYLE): AgentReply {
  const { act, offer, packages, reason, askPriority, tellPriority, tellFact, says } = move;
  const isApproved = act === "accept" && hasSaidYes(view.table, view.you);
  const tentative = (act === "offer" || act === "accept") && needsApproval(view.mandate) && !isApproved;
  const brief: Brief = {
    speaker: view.you,
    purpose: purposeOf(view, move),
    offer,
    packages,
    tentative,
    give: reason?.give,
    get: reason?.get,
    askPriority,
    tellPriority,
    fact: tellFact,
    table: view.table,
    style,
    seed: seedOf(view.seed ?? 0, view.table.turnCount),
  };
  return {
    act,
    ...(offer && { offer }),
    ...(packages && { packages }),
    ...(tentative && { tentative }),
    text: [wordMove(brief), ...(says === undefined ? [] : [says])].join(" "),
  };
}

function purposeOf({ table, you }: View, { act, offer = {} }: Move): Purpose {
  if (act !== "offer") return PURPOSES[act];
  const before = latestOfferBy(table, you)?.terms;
  if (before && sameTerms(before, offer)) return "hold";
  return table.offers.length > 0 ? "counter" : "open";
}

const PURPOSES = {
  accept: "accept",
  reject: "decline",
  withdraw: "withdraw",
  quit: "walk-away",
  say: "invite",
} as const;
