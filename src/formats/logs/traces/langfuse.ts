// Langfuse's observations: one a record, inside their trace, or as a page of its API.
import { isRecord } from "../../../base/is-record.ts";
import { excerptOf } from "../../importers/importer.ts";
import { fieldsIn, firstName, unknownEntry } from "../entry.ts";
import { type LogFormat, type LogStep, millisecondsOf } from "../step.ts";
import { modelSpanOf, otherSpanOf, toolSpanOf } from "./span.ts";

type Fields = Readonly<Record<string, unknown>>;

export const langfuse: LogFormat = {
  name: "langfuse",
  recognises(record) {
    const [first = {}] = listedIn(record);
    const hasTrace = "traceId" in first || "trace_id" in first;
    const isObservation = first.type === "GENERATION" || (hasTrace && /^[A-Z_]+$/.test(firstName(first.type) ?? ""));
    return isObservation || (!("turns" in first) && observationsIn(first) !== undefined);
  },
  stepsIn: (record) => listedIn(record).flatMap((one) => (observationsIn(one) ? stepsOfTrace(one) : [stepOf(one)])),
};

function listedIn(record: unknown): Fields[] {
  const { data } = fieldsIn(record);
  return (Array.isArray(data) ? data : [record]).map(fieldsIn);
}

function observationsIn({ observations, trace, messages }: Fields): unknown[] | undefined {
  const found = observations ?? fieldsIn(trace).observations;
  return Array.isArray(found) && messages === undefined ? found : undefined;
}

function stepsOfTrace(record: Fields): LogStep[] {
  const { id, sessionId, input, output, timestamp } = isRecord(record.trace) ? record.trace : record;
  const shared = { traceId: firstName(id) ?? "trace", threadId: firstName(sessionId) };
  const whole = { ...otherSpanOf("trace", input, output, false), ...shared, startedAt: millisecondsOf(timestamp) };
  // A list of traces gives only the ids of their observations.
  const steps = (observationsIn(record) ?? []).map((one) =>
    isRecord(one) ? stepOf(one) : { unknown: unknownEntry("an observation of which the trace holds only the id") },
  );
  return [whole, ...steps.map((step) => ({ ...step, traceId: shared.traceId }))];
}

function stepOf(one: Fields): LogStep {
  return {
    ...contentOf(one),
    threadId: firstName(one.sessionId, one.session_id),
    traceId: firstName(one.traceId, one.trace_id),
    spanId: firstName(one.id),
    parentId: firstName(one.parentObservationId, one.parent_observation_id),
    startedAt: millisecondsOf(one.startTime ?? one.start_time),
  };
}

function contentOf({ type, name: given, input, output, level, statusMessage }: Fields): LogStep {
  const name = firstName(given) ?? String(type);
  const isError = level === "ERROR";
  if (type === "GENERATION") return modelSpanOf(withoutToolDefinitions(input), output);
  if (type === "TOOL") return toolSpanOf(name, input, output ?? statusMessage, isError);
  // Tools were plain spans before they had a type of their own.
  if (type === "SPAN" || type === "EVENT") return otherSpanOf(name, input, output, isError, true);
  if (type === "AGENT" || type === "CHAIN") return otherSpanOf(name, input, output, isError);
  if (["RETRIEVER", "EVALUATOR", "EMBEDDING", "GUARDRAIL"].includes(String(type))) return {};
  return { unknown: unknownEntry(`the observation of type ${excerptOf(String(type))}`) };
}

/** Its handler for LangChain lists the tools that were on offer as if they were messages. */
function withoutToolDefinitions(input: unknown): unknown {
  const isDefinition = ({ role, content, tool_call_id }: Fields): boolean =>
    role === "tool" &&
    tool_call_id === undefined &&
    ("function" in fieldsIn(content) || "input_schema" in fieldsIn(content));
  return Array.isArray(input) ? input.filter((message) => !isDefinition(fieldsIn(message))) : input;
}
