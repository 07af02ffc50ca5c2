// OpenTelemetry's GenAI spans and events, as OTLP JSON or as a console exporter prints them.
import { groupBy } from "../../../base/lists.ts";
import { excerptOf } from "../../importers/importer.ts";
import { fieldsIn, firstName, holdsNothing, unknownEntry, unpacked } from "../entry.ts";
import { type LogFormat, type LogStep, millisecondsOf } from "../step.ts";
import { attributesIn, numberedMessages, plainValueOf, recordsUnder, type SpanAttributes } from "./otel-attributes.ts";
import { modelSpanOf, otherSpanOf, toolSpanOf } from "./span.ts";

const CALLS_A_MODEL = /^(chat|text_completion|generate_content|LLM|ai\.\w+\.do(Generate|Stream))$/;
const WRAPS_OTHERS = /^(invoke_agent|invoke_workflow|AGENT|CHAIN|ai\.\w+)$/;
const HARMLESS =
  /^(create_agent|embeddings?|retrieval|retriever|reranker|guardrail|evaluator|prompt|ai\.(embed|rerank).*)$/i;

export const openTelemetry: LogFormat = {
  name: "opentelemetry",
  recognises(record) {
    const fields = fieldsIn(record);
    if ("resourceSpans" in fields || "resourceLogs" in fields) return true;
    if ("turns" in fields || "messages" in fields) return false;
    const keys = Object.keys(attributesIn(fields.attributes ?? fields));
    return ("attributes" in fields && traceIdOf(fields) !== undefined) || keys.some((key) => key.startsWith("gen_ai."));
  },
  stepsIn(record) {
    const { resourceSpans, resourceLogs } = fieldsIn(record);
    if (resourceSpans === undefined && resourceLogs === undefined) return [stepOf(fieldsIn(record))];
    const under = (resources: unknown, scopes: string, items: string): SpanAttributes[] =>
      recordsUnder(resources).flatMap((one) =>
        recordsUnder(one[scopes]).flatMap((scope) => recordsUnder(scope[items])),
      );
    // Events that were sent as logs are put back on their span.
    const logged = groupBy(under(resourceLogs, "scopeLogs", "logRecords"), (event) => event.spanId || event);
    const rebuilt = [...logged.values()].map((events) => ({ ...events[0], attributes: [], events }));
    return [...under(resourceSpans, "scopeSpans", "spans"), ...rebuilt].map(stepOf);
  },
};

function traceIdOf({ traceId, trace_id, context, spanContext }: SpanAttributes): string | undefined {
  return firstName(traceId, trace_id, fieldsIn(context).trace_id, fieldsIn(spanContext).traceId);
}

function stepOf(span: SpanAttributes): LogStep {
  const events = recordsUnder(span.events);
  const details = events.map(({ attributes }) => attributesIn(attributes));
  const attributes: SpanAttributes = Object.assign({}, ...details, attributesIn(span.attributes ?? span));
  return {
    ...contentOf(span, attributes, events),
    threadId: firstName(attributes["gen_ai.conversation.id"], attributes["session.id"]),
    traceId: traceIdOf(span),
    spanId: firstName(span.spanId, span.span_id, fieldsIn(span.context).span_id, span.id),
    parentId: firstName(span.parentSpanId, span.parent_id, fieldsIn(span.parentSpanContext).spanId),
    startedAt: millisecondsOf(
      span.startTimeUnixNano ?? span.timeUnixNano ?? span.start_time ?? span.startTime ?? span.timestamp,
    ),
  };
}

function contentOf(span: SpanAttributes, attributes: SpanAttributes, events: readonly SpanAttributes[]): LogStep {
  const first = (...keys: string[]): unknown =>
    keys.map((key) => attributes[key]).find((value) => !holdsNothing(value));
  const operation = firstName(first("ai.operationId", "gen_ai.operation.name", "openinference.span.kind"));
  const status = fieldsIn(span.status);
  const isError = /^2$|ERROR/.test(String(status.code ?? status.status_code)) || "error.type" in attributes;
  const name = firstName(span.name) ?? "span";
  const tool = firstName(first("gen_ai.tool.name", "ai.toolCall.name", "tool.name"));
  if (tool !== undefined || operation === "execute_tool" || operation === "TOOL" || name.startsWith("execute_tool ")) {
    return toolSpanOf(
      tool ?? name.replace(/^execute_tool /, ""),
      first("gen_ai.tool.call.arguments", "ai.toolCall.args", "input.value"),
      first("gen_ai.tool.call.result", "ai.toolCall.result", "output.value") ?? status.message,
      isError,
      firstName(first("gen_ai.tool.call.id", "ai.toolCall.id")),
    );
  }
  if (HARMLESS.test(operation ?? "")) return {};
  const { messages, answer } = messagesIn(attributes, events);
  const system = unpacked(attributes["gen_ai.system_instructions"]);
  const input =
    messages === undefined
      ? undefined
      : typeof messages === "string"
        ? { system, prompt: messages }
        : { system, messages };
  if (WRAPS_OTHERS.test(operation ?? "")) return otherSpanOf(name, input, answer, isError);
  if (input || CALLS_A_MODEL.test(operation ?? "") || (!operation && "gen_ai.request.model" in attributes)) {
    const step = modelSpanOf(input, answer);
    const isUnanswered = step.call !== undefined && holdsNothing(answer) && !isError;
    return isUnanswered
      ? {
          call: step.call && {
            ...step.call,
            answered: [unknownEntry("a model's answer that the trace does not hold")],
          },
        }
      : step;
  }
  if (operation !== undefined) return { unknown: unknownEntry(`the operation ${excerptOf(operation)}`) };
  return otherSpanOf(name, undefined, undefined, isError);
}

/** By the conventions of today, or else by the older ones that instrumentations still write. */
function messagesIn(
  attributes: SpanAttributes,
  events: readonly SpanAttributes[],
): { messages: unknown; answer: unknown } {
  const sent = events.flatMap((event) => {
    const own = attributesIn(event.attributes);
    const kind = /^gen_ai\.(?:(\w+)\.message|choice)$/.exec(
      firstName(event.name, event.eventName, own["event.name"]) ?? "",
    );
    const body = fieldsIn(unpacked(plainValueOf(event.body) ?? own["gen_ai.event.content"]) ?? own);
    if (!kind) return [];
    const message = kind[1]
      ? { role: kind[1], tool_call_id: body.id, ...body }
      : { role: "assistant", ...fieldsIn(unpacked(body.message)) };
    return [{ isAnswer: !kind[1], message }];
  });
  const asked = [
    attributes["gen_ai.input.messages"],
    attributes["ai.prompt.messages"],
    numberedMessages(attributes, "gen_ai.prompt", "user"),
    numberedMessages(attributes, "llm.input_messages", "user"),
    attributes["gen_ai.prompt"],
    sent.filter(({ isAnswer }) => !isAnswer).map(({ message }) => message),
  ];
  const [text, toolCalls] = [attributes["ai.response.text"], unpacked(attributes["ai.response.toolCalls"])];
  const answered = [
    attributes["gen_ai.output.messages"],
    text || toolCalls ? { text: text ?? "", toolCalls } : undefined,
    numberedMessages(attributes, "gen_ai.completion", "assistant"),
    numberedMessages(attributes, "llm.output_messages", "assistant"),
    attributes["gen_ai.completion"],
    sent.filter(({ isAnswer }) => isAnswer).map(({ message }) => message),
  ];
  const [messages, answer] = [asked, answered].map((ways) => unpacked(ways.find((way) => !holdsNothing(way))));
  return { messages, answer };
}
