// The parts of a message, and the items of OpenAI's Responses API, by the `type` that each format gives them.
import { isRecord } from "../../base/is-record.ts";
import { excerptOf } from "../importers/importer.ts";
import { fieldsIn, firstName, holdsNothing, type LogEntry, unknownEntry } from "./entry.ts";
import { assistantEntriesOf } from "./inline-tags.ts";

type Fields = Readonly<Record<string, unknown>>;

const TEXT = /^(text|input_text|output_text|refusal)$/;
const REASONING = /^(reasoning|thinking|redacted_thinking|reasoning_text|summary_text)$/;
const CALL = /^(function|custom|(function|custom_tool|tool|server_tool)_call|(mcp_|server_)?tool_use)$/;
const RESULT = /^((function|custom_tool)_call_output|(\w+_)?tool_(result|error|call_response))$/;
/** Lists of tools, citations, markers, and searches that a provider runs. Nothing in them is said or done. */
const HARMLESS =
  /^(step_start|source(_url|_document)?|mcp_list_tools|mcp_tool_listing|additional_tools|compaction_trigger|(mcp|tool)_approval_(request|response)|(web|file|tool)_search_call|tool_search_output)$/;

function wordEntriesOf(role: string, text: string): LogEntry[] {
  if (role === "assistant") return assistantEntriesOf(text);
  return text.trim() === "" ? [] : [{ kind: "words", role, text }];
}

/** One part of a message by `role`, or one item. What has no known type is named, and never passed over. */
export function partEntriesOf(given: unknown, role: string, noun = "part"): LogEntry[] {
  if (typeof given === "string") return wordEntriesOf(role, given);
  const part = fieldsIn(given);
  const written = firstName(part.type) ?? ("text" in part ? "text" : (Object.keys(part)[0] ?? String(given)));
  const type = written.replaceAll("-", "_");
  const text = part.text ?? part.content ?? part.refusal;
  if (REASONING.test(type) || part.thought === true) return [{ kind: "reasoning", text: reasoningIn(part) }];
  if (TEXT.test(type) && typeof text === "string") return wordEntriesOf(role, text);
  if (CALL.test(type)) return [callEntryOf(part)];
  if (RESULT.test(type)) return [resultEntryOf(part)];
  if (HARMLESS.test(type)) return [];
  if (type === "mcp_call") return [callEntryOf(part), ...resultsBeside(part)];
  if (type === "tool_invocation") return toolPartEntriesOf(fieldsIn(part.toolInvocation));
  if (type === "dynamic_tool") return toolPartEntriesOf(part);
  if (written.startsWith("tool-") && ("state" in part || "toolCallId" in part)) {
    return toolPartEntriesOf({ ...part, toolName: written.slice("tool-".length) });
  }
  // A reference to a stored item hides what it held, unless that was only reasoning.
  if (type === "item_reference" && String(part.id).startsWith("rs_")) return [];
  return [unknownEntry(`the ${noun} ${excerptOf(written)}`)];
}

/** The AI SDK's UI messages hold a call and its result in one part. */
export function toolPartEntriesOf(part: Fields): LogEntry[] {
  return [callEntryOf(part), ...resultsBeside(part)];
}

export function callEntryOf(call: Fields): LogEntry {
  const inner = [call.function, call.custom].find(isRecord) ?? call;
  const name = firstName(inner.name, inner.toolName);
  if (name === undefined) return unknownEntry(`a call with no name`);
  const id = firstName(call.call_id, call.toolCallId, call.id);
  return { kind: "call", name, id, arguments: inner.arguments ?? inner.input ?? inner.args ?? inner.parameters };
}

/** A result as a part, an item or a whole message. */
export function resultEntryOf(result: Fields): LogEntry {
  const given = result.output ?? result.result ?? result.response ?? result.content ?? result.text;
  const { type, value } = fieldsIn(given);
  // The AI SDK wraps every output in its type.
  const isWrapped = /^((error-)?(text|json)|content)$/.test(String(type)) && value !== undefined;
  const isError =
    [result.is_error, result.isError].includes(true) ||
    !holdsNothing(result.error ?? result.errorText) ||
    [type, result.state, result.status].some((mark) => /^(error|failed|\w+-(denied|error))/.test(String(mark)));
  return {
    kind: "result",
    id: firstName(result.tool_call_id, result.tool_use_id, result.call_id, result.toolCallId, idOfPart(result)),
    name: firstName(result.toolName, result.name),
    value: (isWrapped ? value : given) ?? result.errorText ?? result.error,
    ...(isError && { isError }),
  };
}

/** A message's `id` is its own, but OpenTelemetry's part and an `mcp_call` have their call's. */
function idOfPart({ type, id }: Fields): unknown {
  return type === "tool_call_response" || type === "mcp_call" ? id : undefined;
}

function resultsBeside(part: Fields): LogEntry[] {
  const result = resultEntryOf(part);
  return result.kind === "result" && (result.isError || !holdsNothing(result.value)) ? [result] : [];
}

function reasoningIn({ thinking, text, reasoning, content, summary }: Fields): string {
  const pieces = [thinking, text, reasoning, content, summary].flat();
  return pieces.flatMap((piece) => firstName(piece, fieldsIn(piece).text) ?? []).join("\n");
}
