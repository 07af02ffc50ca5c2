import type { LanguageModel } from "ai";
import { messageOf } from "../base/errors.ts";
import { modelErrorOf, type Refusal } from "./failure.ts";
import { type Model, ModelError, type ModelReply, type ModelRequest } from "./model.ts";
import { splitReasoning } from "./reasoning.ts";
import type { Endpoint } from "./setting.ts";

type Client = Extract<LanguageModel, { specificationVersion: "v3" }>;
type Call = Parameters<Client["doGenerate"]>[0];
type Result = Awaited<ReturnType<Client["doGenerate"]>>;

/** A model that reasons spends its tokens on that first, so a tight default would leave it no answer. */
const DEFAULT_MAX_TOKENS = 4096;

/** OpenAI keeps a response unless told not to, and its strict mode refuses any schema with an optional field. */
const PROVIDER_OPTIONS = { openai: { store: false, strictJsonSchema: false }, compatible: { strictJsonSchema: false } };

/** One call to a provider for each request, with no retry. */
export function providerModel(endpoint: Endpoint, timeoutMs: number): Model {
  let client: Promise<Client> | undefined;
  const ask: Model["ask"] = async (request) => {
    client ??= clientOf(endpoint);
    const ready = await client;
    const timeout = AbortSignal.timeout(timeoutMs);
    const abortSignal = request.signal ? AbortSignal.any([timeout, request.signal]) : timeout;
    // The client is called directly: `generateText` prints its warnings to standard output, which may be carrying JSON.
    const result = await Promise.resolve(ready.doGenerate({ ...callOf(request), abortSignal })).catch(async (error) => {
      request.signal?.throwIfAborted();
      if (!timeout.aborted) throw modelErrorOf(endpoint, await refusalOf(error), Date.now());
      throw new ModelError("timeout", `${endpoint.name} gave no answer in ${timeoutMs / 1000} s.`);
    });
    return replyOf(endpoint, result);
  };
  return { name: endpoint.name, ask };
}

async function clientOf({ protocol, model, baseUrl: baseURL, key: apiKey, query }: Endpoint): Promise<Client> {
  // A redirect would carry the key and the message to a host that the user never chose.
  const settings = {
    baseURL,
    apiKey,
    fetch: ((url, init) => fetch(url, { ...init, redirect: "manual" })) as typeof fetch,
  };
  switch (protocol) {
    case "openai":
      return (await import("@ai-sdk/openai")).createOpenAI(settings)(model);
    case "anthropic":
      return (await import("@ai-sdk/anthropic")).createAnthropic(settings)(model);
    case "google":
      return (await import("@ai-sdk/google")).createGoogleGenerativeAI(settings)(model);
    case "compatible": {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      const queryParams = Object.keys(query).length > 0 ? query : undefined;
      return createOpenAICompatible({ ...settings, name: protocol, queryParams, supportsStructuredOutputs: true })(
        model,
      );
    }
  }
}

function callOf({ system, messages, schema, temperature, maxTokens, seed }: ModelRequest): Call {
  return {
    prompt: [
      ...(system ? [{ role: "system", content: system } as const] : []),
      ...messages.map(({ role, content }) => ({ role, content: [{ type: "text" as const, text: content }] })),
    ],
    responseFormat: schema && { type: "json", schema },
    temperature,
    // Google takes a signed 32-bit seed.
    seed: seed === undefined ? undefined : seed & 0x7fffffff,
    maxOutputTokens: maxTokens ?? DEFAULT_MAX_TOKENS,
    providerOptions: PROVIDER_OPTIONS,
  };
}

function replyOf({ name }: Endpoint, { content, finishReason, usage }: Result): ModelReply {
  if (finishReason.unified === "content-filter") throw new ModelError("refused", `${name} declined to answer.`);
  const partsOf = (type: "text" | "reasoning"): string =>
    content.map((part) => (part.type === type ? part.text : "")).join("");
  const { text, reasoning: inline } = splitReasoning(partsOf("text"));
  const reasoning = [partsOf("reasoning"), inline].filter(Boolean).join("\n");
  return {
    text,
    ...(reasoning && { reasoning }),
    usage: { inputTokens: usage.inputTokens.total ?? 0, outputTokens: usage.outputTokens.total ?? 0 },
    cached: false,
    truncated: finishReason.unified === "length",
  };
}

async function refusalOf(error: unknown): Promise<Refusal> {
  const { APICallError } = await import("ai");
  // Anything else was thrown by the client on meeting a reply of the wrong shape.
  if (!APICallError.isInstance(error)) return { status: 502, message: messageOf(error) };
  const { statusCode, responseHeaders: headers, responseBody: body, message } = error;
  // A connection that drops in mid-answer has a good status and no body.
  const wasCut = statusCode === 200 && body === undefined;
  return { status: wasCut ? undefined : statusCode, headers, body, message };
}
