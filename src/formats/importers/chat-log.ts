// Lists of messages as the model providers and the agent frameworks take and give them.
import { InputError } from "../../base/errors.ts";
import { isRecord } from "../../base/is-record.ts";
import { counterpartOf, usualPreference } from "../../deal/roles.ts";
import { fieldsIn, firstName } from "../logs/entry.ts";
import { transcriptOfLog } from "../logs/log-transcript.ts";
import { entriesOfMessages, messageIn } from "../logs/messages.ts";
import { modelCallOf, requestIn, responseIn } from "../logs/model-call.ts";
import { partiesOfLog } from "../logs/parties.ts";
import { otherRoleInChat, threePartyChatIn, transcriptOfChat } from "../logs/pasted-chat.ts";
import { type LogFormat, millisecondsOf } from "../logs/step.ts";
import { negotiationFieldIn } from "../tables/columns.ts";
import { hasFields, type Importer, PartError } from "./importer.ts";

/** A list of messages, or a request with or without its response. */
export const chatLog: LogFormat = {
  name: "chat-log",
  recognises: (record) => !hasFields(record, "turns") && !isItem(record) && requestIn(record) !== undefined,
  stepsIn(given) {
    const record = fieldsIn(given);
    const request = requestIn(given) ?? {};
    const response = responseIn(record);
    const { role, context, mandates } = record;
    const places = [record, request, record.metadata, request.metadata, fieldsIn(record.config).configurable];
    return [
      {
        call: modelCallOf({ system: record.system ?? record.instructions, ...request }, response),
        threadId: places.map(negotiationOf).find(Boolean),
        startedAt: millisecondsOf(
          record.timestamp ?? record.created_at ?? record.created ?? fieldsIn(response).created_at,
        ),
        facts: { id: firstName(record.id, record.custom_id), role, context, mandates },
      },
    ];
  },
};

/** A call or a result that stands alone has an `input` too. */
function isItem(record: unknown): boolean {
  return /[_-](call|use|result)$|^tool-/.test(String(fieldsIn(record).type));
}

/** One message a record: a bare array, or a line each with the id of its negotiation. A buyer's record is a table's row. */
export const chatMessages: Importer = {
  name: "chat-log",
  recognises(record) {
    const message = Array.isArray(record) ? undefined : messageIn(record);
    const hasContent = message && ["content", "parts", "tool_calls", "function_call"].some((name) => name in message);
    return Boolean(hasContent && usualPreference(message.role) === undefined);
  },
  groupOf: negotiationOf,
  read(parts, source) {
    // Each is tried alone first, so that a fault is reported with its own line.
    for (const part of parts) {
      try {
        entriesOfMessages([part.value], "");
      } catch (error) {
        throw error instanceof InputError ? new PartError(part, error.message.replace("[0]", "the message")) : error;
      }
    }
    const entries = entriesOfMessages(
      parts.map(({ value }) => value),
      "messages",
    );
    const { made, agent } = transcriptOfLog(entries, { id: negotiationOf(parts[0].value) || undefined }, source);
    source.onAgent?.(agent);
    return [made];
  },
};

/** Any other record with a type is an item among such messages, so that an unknown one leaves them unchecked. */
export const chatItems: Importer = {
  ...chatMessages,
  recognises: (record) => typeof fieldsIn(record).type === "string",
};

/** A whole text of "Name: words" lines, which `recordsIn` gives as one record. */
export const pastedChat: Importer = {
  name: "pasted-chat",
  recognises: (record) => typeof fieldsIn(record).pastedChat === "string",
  read([{ value }], source) {
    const lines = threePartyChatIn(String(fieldsIn(value).pastedChat)) ?? [];
    const other = otherRoleInChat(lines);
    const parties = partiesOfLog(source, other && counterpartOf({ role: other }), other ? [other] : []);
    source.onAgent?.({ role: parties.role, unknownTools: [] });
    return [transcriptOfChat(lines, parties)];
  },
};

function negotiationOf(record: unknown): string {
  const id = isRecord(record) ? record[negotiationFieldIn(Object.keys(record)) ?? ""] : undefined;
  return firstName(id, fieldsIn(id).id) ?? "";
}
