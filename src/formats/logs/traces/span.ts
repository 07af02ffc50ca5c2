// What the tracing services have in common: a span with an input and an output.
import { isRecord } from "../../../base/is-record.ts";
import { fieldsIn, firstName, holdsNothing, type LogEntry, unknownEntry, unpacked } from "../entry.ts";
import { messageIn } from "../messages.ts";
import { type ModelCall, modelCallOf, requestIn } from "../model-call.ts";
import type { LogStep } from "../step.ts";

type Content = Pick<LogStep, "call" | "tool" | "span" | "unknown">;

const NOT_RECORDED: LogEntry = unknownEntry("a call of a model whose messages the trace does not hold");

export function modelSpanOf(input: unknown, output: unknown): Content {
  const { prompts } = fieldsIn(input);
  const prompt = Array.isArray(prompts)
    ? prompts.join("\n")
    : (fieldsIn(input).prompt ?? fieldsIn(input).input ?? input);
  const request = requestIn(input) ?? (typeof prompt === "string" && prompt !== "" ? { prompt } : undefined);
  return request ? { call: modelCallOf(request, output) } : { unknown: NOT_RECORDED };
}

export function toolSpanOf(name: string, input: unknown, output: unknown, isError: boolean, id?: string): Content {
  const given = unpacked(input);
  const fields = fieldsIn(given);
  // Decorators record a function's arguments under names of their own, and LangChain its whole call.
  const names = Object.keys(fields).filter((key) => !holdsNothing(fields[key]));
  const lone = names.length === 1 && /^(input|kwargs)$/.test(names[0] ?? "") ? fields[names[0] ?? ""] : undefined;
  const inner = fieldsIn(output).output ?? unpacked(output);
  const message = messageIn(inner);
  const value = message ? message.content : inner;
  const hasFailed = isError || message?.status === "error";
  return {
    tool: {
      name,
      id: firstName(id, message?.tool_call_id),
      arguments: fields.type === "tool_call" ? fields.args : (lone ?? given),
      ...((hasFailed || !holdsNothing(value)) && { result: { value, isError: hasFailed } }),
    },
  };
}

/** A span around other work. With `mayBeTool`, one that has arguments and nothing inside it is taken for a tool. */
export function otherSpanOf(
  name: string,
  input: unknown,
  output: unknown,
  isError: boolean,
  mayBeTool = false,
): Content {
  const request = requestIn(input);
  if (request) return { span: { call: wrappedCallOf(request, output) } };
  const { tool } = toolSpanOf(name, input, output, isError);
  return { span: { tool, isLikelyTool: mayBeTool && isRecord(unpacked(tool?.arguments)) } };
}

/** A graph gives back its whole state, which starts with the messages that it was given. */
function wrappedCallOf(request: Readonly<Record<string, unknown>>, output: unknown): ModelCall | undefined {
  if (!Array.isArray(request.messages ?? [])) return undefined;
  const call = modelCallOf(request, requestIn(output) ?? output);
  const isState = call.answered.some((entry) => entry.kind === "words" && entry.role === "user");
  const prompts = call.asked.filter((entry) => entry.kind === "words" && entry.role === "system");
  const hasPrompt = call.answered.some((entry) => entry.kind === "words" && entry.role === "system");
  return isState ? { asked: hasPrompt ? [] : prompts, answered: call.answered } : call;
}
