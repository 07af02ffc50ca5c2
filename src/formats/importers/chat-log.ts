// Lists of messages as the model providers take and give them.
import { z } from "zod";
import { InputError } from "../../base/errors.ts";
import { isRecord } from "../../base/is-record.ts";
import { issuesOf } from "../../deal/context.ts";
import { usualPreference } from "../../deal/roles.ts";
import { contextSchema, MAX_TURNS, TOO_MANY_TURNS } from "../../record/transcript-schema.ts";
import { negotiationFieldIn } from "../tables/columns.ts";
import { type ChatMessage, chatMessageSchema, chatTurnOf, isResponsesItem } from "./chat-message.ts";
import { withChatRoles } from "./chat-roles.ts";
import { hasFields, type Importer, type ImportSource, parsePart } from "./importer.ts";

const logSchema = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  role: z.string().nullish(),
  context: z.unknown().optional(),
  mandates: z.record(z.string(), z.unknown()).nullish(),
  system: z.array(chatMessageSchema),
  messages: z.array(chatMessageSchema),
  response: z.array(chatMessageSchema),
});

type Fields = Readonly<Record<string, unknown>>;

/** One negotiation a record: a list of messages, or a request with or without its response. */
export const chatLog: Importer = {
  name: "chat-log",
  recognises(record) {
    if (Array.isArray(record)) return hasFields(record[0], "role");
    if (!isRecord(record) || "turns" in record) return false;
    const { messages, input } = requestIn(record);
    return messages !== undefined || (Array.isArray(input) && hasFields(input[0], "role"));
  },
  read([{ line, value }], source) {
    const record = isRecord(value) ? value : { messages: value };
    const { messages, input, system, instructions } = requestIn(record);
    const [asked, prompt] = [messages ?? input, system ?? instructions];
    if (Array.isArray(asked) && asked.length > MAX_TURNS) throw new InputError("too_large", TOO_MANY_TURNS);
    const fields = {
      ...record,
      id: negotiationOf(record) || record.id || record.custom_id,
      system: prompt ? [{ role: "system", content: prompt }] : [],
      messages: asked,
      response: answerIn(unwrapped(record.response ?? record)),
    };
    const log = parsePart(logSchema, { line, value: fields });
    return [transcriptOf([...log.system, ...log.messages, ...log.response], log, source)];
  },
};

/** One message a record: a bare array, or a line each with the id of its negotiation. A buyer's record is a table's row. */
export const chatMessages: Importer = {
  name: "chat-log",
  recognises(record) {
    const isMessage = hasFields(record, "role", "content") || hasFields(record, "role", "tool_calls");
    return isMessage ? usualPreference(String(record.role)) === undefined : isResponsesItem(record);
  },
  groupOf: negotiationOf,
  read(parts, source) {
    const messages = parts.map((part) => parsePart(chatMessageSchema, part));
    return [transcriptOf(messages, { id: negotiationOf(parts[0].value) || undefined }, source)];
  },
};

function negotiationOf(record: unknown): string {
  const id = isRecord(record) ? record[negotiationFieldIn(Object.keys(record)) ?? ""] : undefined;
  return typeof id === "string" || typeof id === "number" ? String(id) : "";
}

function requestIn(record: Fields): Fields {
  const request = "messages" in record ? record : unwrapped(record.request ?? record);
  return isRecord(request) ? request : {};
}

/** A batch file, or a proxy's record of a call, holds each side of it under `body`. */
function unwrapped(side: unknown): unknown {
  return isRecord(side) && isRecord(side.body) ? side.body : side;
}

/** The messages that a response adds. */
function answerIn(response: unknown): unknown[] {
  if (typeof response === "string") return [{ role: "assistant", content: response }];
  if (!isRecord(response)) return [];
  const { choices, output, role } = response;
  if (Array.isArray(choices)) return hasFields(choices[0], "message") ? [choices[0].message] : [];
  if (Array.isArray(output)) return output;
  return role === "assistant" && "content" in response ? [response] : [];
}

function transcriptOf(
  messages: readonly ChatMessage[],
  { id, role, context, mandates }: Partial<z.output<typeof logSchema>>,
  source: ImportSource,
): object {
  const known = contextSchema.safeParse(context).data;
  const terms = Object.keys(issuesOf({ ...known, roles: [] }));
  const [briefed, ...others] = Object.keys(mandates ?? {});
  const assistant = source.assistant ?? role ?? (others.length === 0 ? briefed : undefined);
  const turns = messages.flatMap((message) => chatTurnOf(message, terms) ?? []);
  return { id, context, mandates, turns: withChatRoles(turns, { assistant, user: source.user }, known?.roles) };
}
