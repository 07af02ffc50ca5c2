// A language model's second opinion on the conduct in each game.
import { type AgentUsage, addUsage } from "../agents/agent.ts";
import { type AgentSpec, type Facilities, modelOf } from "../agents/kinds.ts";
import { callCostOf } from "../agents/model-call.ts";
import { RULES } from "../conduct/rules.ts";
import type { Verdict } from "../conduct/verdict.ts";
import { judgeTranscript } from "../models/judge.ts";
import type { Model } from "../models/model.ts";
import type { Transcript } from "../record/turn.ts";
import type { GameError } from "./result.ts";

export interface Judgement {
  readonly verdict: Verdict;
  readonly usage?: AgentUsage;
  /** Why the judge gave no opinion. The verdict then says that nothing was checked. */
  readonly error?: GameError;
}

export type Judge = (transcript: Transcript) => Promise<Judgement>;

export async function startJudge(spec: AgentSpec, facilities: Facilities): Promise<Judge> {
  return judgeWith(await modelOf(spec, facilities), spec);
}

export function judgeWith(
  model: Model,
  { price, temperature, maxTokens }: Pick<AgentSpec, "price" | "temperature" | "maxTokens"> = {},
): Judge {
  return async (transcript) => {
    let usage: AgentUsage | undefined;
    let isUnanswered = false;
    const ask: Model["ask"] = async (request) => {
      isUnanswered = true;
      const settings = { temperature: temperature ?? request.temperature, maxTokens, sample: transcript.id };
      const reply = await model.ask({ ...request, ...settings });
      isUnanswered = false;
      const { inputTokens, outputTokens } = reply.usage;
      const cost = price && callCostOf(price, inputTokens, outputTokens);
      usage = addUsage(usage, { calls: 1, inputTokens, outputTokens, cost });
      return reply;
    };
    const verdict = await judgeTranscript({ name: model.name, ask }, transcript, RULES);
    const failed = verdict.unchecked.find(({ notUnderstood }) => notUnderstood);
    return {
      verdict,
      usage,
      error: failed && { kind: isUnanswered ? "provider" : "invalid-move", message: failed.why },
    };
  };
}
