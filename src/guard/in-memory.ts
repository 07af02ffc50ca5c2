import { type Agent, AgentFailure, type AgentUsage, addUsage, type Reply } from "../agents/agent.ts";
import { watchOf } from "../conduct/watch.ts";
import { needsApproval } from "../deal/limits.ts";
import type { Terms } from "../deal/terms.ts";
import { declinedIn } from "../desk/consent.ts";
import type { Circumstances } from "../policy/circumstances.ts";
import type { Objection } from "../policy/constraint.ts";
import { plainObjections, reasonOf, screen } from "../policy/gate.ts";
import { safeReply } from "../policy/safe-reply.ts";
import { isPrivate, userOf } from "../record/turn.ts";
import { type AgentRequest, viewOfRequest } from "../record/view.ts";
import { askUntilPassed, DEFAULT_TRIES, type Ruling, replyFrom } from "./retry.ts";

export interface InMemoryOptions {
  readonly tries?: number;
  readonly onBlocked?: (request: AgentRequest, reply: Reply, objections: readonly Objection[]) => void;
}

/**
 * The guard with no ledger, for studies. The request is the whole record, and its `approve` turns are believed, since
 * the arena itself plays the user.
 */
export function guardedInMemory(agent: Agent, { tries = DEFAULT_TRIES, onBlocked }: InMemoryOptions = {}): Agent {
  async function reply(request: AgentRequest): Promise<Reply> {
    const circumstances = circumstancesOf(request);
    let usage: AgentUsage | undefined;
    const submit = (given: Reply, isLastTry: boolean): Ruling => {
      usage = addUsage(usage, given.usage);
      const screening = screen(circumstances, given);
      const objections = plainObjections(screening.objections);
      const { reasoning, belief, plan, agreed } = given;
      if (objections.length === 0) {
        return {
          outcome: "passed",
          objections,
          reply: { ...replyFrom(screening.turn), reasoning, belief, plan, agreed },
        };
      }
      onBlocked?.(request, given, objections);
      if (!isLastTry) return { outcome: "blocked", objections, reason: reasonOf(objections) };
      return { outcome: "replaced", objections, reply: safeReply({ ...circumstances, acts: request.acts }, screening) };
    };
    const passed = await askUntilPassed(
      (refused) => agent.reply({ ...request, refused: refused ?? request.refused }),
      submit,
      tries,
    ).catch((error: unknown) => {
      // The tries before the failure were paid for too.
      throw error instanceof AgentFailure
        ? new AgentFailure(error.kind, error.message, addUsage(usage, error.usage))
        : error;
    });
    return { ...passed, usage };
  }
  return { reply, close: () => agent.close() };
}

function circumstancesOf(request: AgentRequest): Circumstances {
  const { you: role, mandate, context } = viewOfRequest(request);
  const written = needsApproval(mandate) ? { ...mandate, approval: "always" as const } : mandate;
  const watch = watchOf({ context, mandates: { [role]: written }, turns: request.turns });
  const declined = declinedIn(request.turns, role);
  const { table } = watch;
  const setting = { speaker: role, table };
  return { author: "agent", role, mandate, watch, table, setting, declined, approved: approvedIn(request) };
}

/** The terms of the user's last yes, unless a move or a no has come since. */
function approvedIn({ turns, you }: AgentRequest): Terms | undefined {
  const last = turns.findLast((turn) =>
    isPrivate(turn) ? turn.act === "approve" || turn.act === "decline" : turn.act !== "say",
  );
  return last?.act === "approve" && last.speaker === userOf(you) ? last.offer : undefined;
}
