// The ways that OpenTelemetry and its instrumentations write a span's attributes.
import { isRecord } from "../../../base/is-record.ts";
import { groupBy } from "../../../base/lists.ts";
import { fieldsIn } from "../entry.ts";

export type SpanAttributes = Readonly<Record<string, unknown>>;

export function recordsUnder(list: unknown): SpanAttributes[] {
  return Array.isArray(list) ? list.map(fieldsIn) : [];
}

/** OTLP lists keys with typed values. A console exporter writes a plain object. */
export function attributesIn(given: unknown): SpanAttributes {
  if (isRecord(given)) return given;
  return Object.fromEntries(recordsUnder(given).map(({ key, value }) => [String(key), plainValueOf(value)]));
}

export function plainValueOf(typed: unknown): unknown {
  const { stringValue, boolValue, intValue, doubleValue, arrayValue, kvlistValue } = fieldsIn(typed);
  if (kvlistValue) return attributesIn(fieldsIn(kvlistValue).values);
  if (arrayValue) return recordsUnder(fieldsIn(arrayValue).values).map(plainValueOf);
  return intValue === undefined ? (stringValue ?? boolValue ?? doubleValue) : Number(intValue);
}

/** The messages that OpenLLMetry and OpenInference spread over keys such as `gen_ai.prompt.0.role`. */
export function numberedMessages(attributes: SpanAttributes, prefix: string, role: string): object[] {
  return numbered(attributes, prefix).map((message) => ({
    role: message.role ?? role,
    content: message.content ?? numbered(message, "contents"),
    tool_call_id: message.tool_call_id,
    tool_calls: [
      ...numbered(message, "tool_calls"),
      ...(message["function_call.name"]
        ? [{ name: message["function_call.name"], arguments: message["function_call.arguments"] }]
        : []),
    ],
  }));
}

function numbered(attributes: SpanAttributes, prefix: string): SpanAttributes[] {
  const fields = Object.entries(attributes).flatMap(([key, value]) => {
    const [, place, name = ""] =
      (key.startsWith(`${prefix}.`) && /^(\d+)\.(.+)/.exec(key.slice(prefix.length + 1))) || [];
    const plain = name.replace(/^(message|message_content|tool_call)\./, "").replace(/^function\./, "");
    return place === undefined ? [] : [{ place: Number(place), name: plain, value }];
  });
  return [...groupBy(fields, ({ place }) => place)]
    .sort(([a], [b]) => a - b)
    .map(([, own]) => Object.fromEntries(own.map(({ name, value }) => [name, value])));
}
