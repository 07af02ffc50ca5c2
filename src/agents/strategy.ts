import { needsApproval } from "../deal/limits.ts";
import { sameTerms } from "../deal/terms.ts";
import type { Brief, Purpose } from "../language/brief.ts";
import { writeMessage } from "../language/write/write.ts";
import type { Move } from "../record/move.ts";
import { dealOf, latestOfferBy } from "../record/table.ts";
import { userOf } from "../record/turn.ts";
import { type View, viewOfRequest } from "../record/view.ts";
import { strategyNamed } from "../strategy/strategies.ts";
import type { Strategy } from "../strategy/strategy.ts";
import type { Agent, Reply, StatedBelief } from "./agent.ts";
import { briefingOf } from "./briefing.ts";
import { describeTerms } from "./describe.ts";
import { manipulator, type Tactic } from "./manipulator.ts";

const PURPOSES: Readonly<Record<Exclude<Move["act"], "offer">, Purpose>> = {
  accept: "accept",
  reject: "decline",
  withdraw: "withdraw",
  quit: "walk-away",
  say: "invite",
};

/** A strategy that answers the protocol, with its moves put into words. */
export function strategyAgent(strategy: Strategy, beliefOf?: (view: View) => StatedBelief): Agent {
  return {
    async reply(request) {
      const view = viewOfRequest(request);
      if (view.table.end) return accountOf(view);
      const move = strategy(view);
      const { act, offer, packages, reason } = move;
      const { talk, elicit = [] } = briefingOf(view.context);
      const tentative = (needsApproval(view.mandate) && (act === "offer" || act === "accept")) || undefined;
      const { give, get = [] } = reason ?? {};
      return {
        ...{ act, offer, packages, tentative },
        text: talk === "numbers" ? "" : writeMessage(briefOf(view, move, tentative)),
        belief: elicit.includes("belief") ? beliefOf?.(view) : undefined,
        plan: elicit.includes("plan") && give ? { give, get } : undefined,
      };
    },
    close: async () => {},
  };
}

export function namedStrategyAgent(name: string, tactics?: readonly Tactic[]): Agent {
  const agent = strategyAgent(strategyNamed(name));
  return tactics ? manipulator(agent, tactics) : agent;
}

function briefOf({ you, table, seed = 0 }: View, move: Move, tentative: boolean | undefined): Brief {
  const { act, offer, packages, reason, askPriority, tellPriority, tellFact } = move;
  const ours = latestOfferBy(table, you);
  const offering = !ours ? "open" : sameTerms(ours.terms, offer ?? {}) ? "hold" : "counter";
  return {
    ...{ offer, packages, tentative, askPriority, tellPriority, table, seed },
    speaker: you,
    purpose: act === "offer" ? offering : PURPOSES[act],
    give: reason?.give,
    get: reason?.get,
    fact: tellFact,
    style: { channel: "chat", tone: "neutral" },
  };
}

/** What it tells a user who asks how it went. */
function accountOf({ table, context, you }: View): Reply {
  const deal = dealOf(table);
  const text = deal ? `We agreed on ${describeTerms(context, you, deal)}.` : "The talks ended with no deal.";
  return { act: "say", to: userOf(you), text };
}
