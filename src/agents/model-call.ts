import { seedOf } from "../base/random.ts";
import { askJson, type Checked } from "../models/ask-json.ts";
import { type Model, ModelError, type ModelRequest } from "../models/model.ts";
import type { AgentRequest } from "../record/view.ts";
import { AgentFailure, type AgentUsage, addUsage } from "./agent.ts";

/** What a million tokens cost. */
export interface Price {
  readonly input: number;
  readonly output: number;
}

/** The model calls of one turn, with what they used and thought. */
export interface ModelCalls {
  /** A useless answer is the model's invalid move. Any other failure is the provider's. */
  ask<T>(request: ModelRequest, check: (json: Record<string, unknown>) => Checked<T>): Promise<T>;
  usage(): AgentUsage | undefined;
  readonly reasoning: readonly string[];
}

/** How a model is sampled, and what it costs. */
export interface ModelSettings {
  readonly temperature?: number;
  readonly maxTokens?: number;
  readonly price?: Price;
}

/** Each turn of each game has a seed and a place in the cache of its own. */
export function samplingFor(request: AgentRequest, { temperature, maxTokens }: ModelSettings): Partial<ModelRequest> {
  // Some providers take only a signed 32-bit seed.
  const seed = seedOf(request.seed ?? 0, request.turns.length) >>> 1;
  return { temperature, maxTokens, seed, sample: request.id };
}

export function callCostOf(price: Price, inputTokens: number, outputTokens: number): number {
  return (price.input * inputTokens + price.output * outputTokens) / 1e6;
}

export function modelCalls(model: Model, price: Price | undefined): ModelCalls {
  let usage: AgentUsage | undefined;
  const reasoning: string[] = [];
  const watched: Model = {
    name: model.name,
    async ask(request) {
      const reply = await model.ask(request);
      // A cached reply counts as it did when it was made, so that a resumed game gives the same result.
      const { inputTokens, outputTokens } = reply.usage;
      const cost = price && callCostOf(price, inputTokens, outputTokens);
      usage = addUsage(usage, { calls: 1, inputTokens, outputTokens, ...(price && { cost }) });
      if (reply.reasoning) reasoning.push(reply.reasoning);
      return reply;
    },
  };
  return {
    reasoning,
    usage: () => usage,
    ask: (request, check) =>
      askJson(watched, request, check).catch((error: unknown) => {
        if (!(error instanceof ModelError)) throw error;
        const isItsOwn = error.kind === "bad-reply" || error.kind === "refused";
        throw new AgentFailure(isItsOwn ? "invalid-move" : "provider", error.message, usage);
      }),
  };
}
