// One call of a model: what it was sent and what it answered, in the shapes that providers and frameworks log them.
import { isRecord } from "../../base/is-record.ts";
import { fieldsIn, firstName, holdsNothing, type LogEntry, unknownEntry, unpacked } from "./entry.ts";
import { entriesOfMessages, messageIn } from "./messages.ts";

type Fields = Readonly<Record<string, unknown>>;

export interface ModelCall {
  /** The history that the model was sent, with the system prompt first. */
  readonly asked: readonly LogEntry[];
  readonly answered: readonly LogEntry[];
  /** With the Responses API, the provider may keep the history, and a call then names the response before it. */
  readonly responseId?: string;
  readonly previousResponseId?: string;
}

/** Where a proxy, a batch file or LangGraph's state keeps the request. */
const WRAPPERS = ["request", "body", "input", "inputs", "kwargs", "values", "checkpoint", "channel_values"];

/** The object that holds the messages, if there is one. */
export function requestIn(given: unknown): Fields | undefined {
  const value = unpacked(given);
  if (Array.isArray(value)) return isMessageList(value) ? { messages: value } : undefined;
  if (!isRecord(value)) return undefined;
  if ("messages" in value || isMessageList(value.input) || isMessageList(value.prompt)) return value;
  if (Array.isArray(value.input) && ("previous_response_id" in value || "instructions" in value)) return value;
  const isCall = ["instructions", "system", "model", "output", "response"].some((name) => name in value);
  if (isCall && typeof (value.input ?? value.prompt) === "string" && !requestIn(value.input)) return value;
  return WRAPPERS.map((name) => requestIn(value[name])).find(Boolean);
}

function isMessageList(value: unknown): boolean {
  return Array.isArray(value) && value.some((item) => messageIn(item) ?? (Array.isArray(item) && messageIn(item[0])));
}

export function modelCallOf(request: Fields, given: unknown): ModelCall {
  const outer = unpacked(given);
  const response = unpacked(fieldsIn(outer).body) ?? outer;
  const system = request.system ?? request.instructions;
  const history = request.messages ?? request.input ?? request.prompt;
  const messages = typeof history === "string" && !request.messages ? [{ role: "user", content: history }] : history;
  const prompts = isMessageList(system) ? system : [{ role: "system", content: system ?? "" }];
  return {
    asked: [...entriesOfMessages(prompts, "system"), ...entriesOfMessages(messages, "messages")],
    answered: answerIn(fieldsIn(outer).messages ? outer : response),
    responseId: firstName(fieldsIn(response).id),
    previousResponseId: firstName(request.previous_response_id, fieldsIn(response).previous_response_id),
  };
}

/** The fields under which a response holds its messages. */
const ANSWER_FIELDS = ["choices", "generations", "output", "outputs", "completion", "steps", "reply", "answer"];
const MESSAGE_FIELDS = ["content", "text", "toolCalls", "tool_calls"];

/** The response in a record that holds its request too, whether under a name or spread beside it. */
export function responseIn(record: Fields): unknown {
  if (!holdsNothing(record.response)) return record.response;
  // A request's `text` is an object of settings, and a `result` may be no more than a grade.
  const holdsAnswer = (fields: Fields, name: string): boolean => name in fields && !isRecord(fields[name]);
  const namesIn = (fields: Fields): string[] => [
    ...ANSWER_FIELDS.filter((name) => name in fields),
    ...MESSAGE_FIELDS.filter((name) => holdsAnswer(fields, name)),
  ];
  const result = fieldsIn(record.result);
  if (result.response || result.messages || result.message || namesIn(result).length > 0) return result;
  const names = namesIn(record);
  return names.length > 0 ? Object.fromEntries(["id", ...names].map((name) => [name, record[name]])) : undefined;
}

/** What a response adds. One of an unknown shape is named, since the agent's last word may be in it. */
function answerIn(given: unknown): LogEntry[] {
  const response = unpacked(given);
  if (holdsNothing(response)) return [];
  if (typeof response === "string") return assistantSays({ content: response });
  if (messageIn(response)) return entriesOfMessages([response], "response");
  if (Array.isArray(response)) {
    const hasMessages = response.some((item) => messageIn(item));
    return hasMessages ? entriesOfMessages(response, "response") : assistantSays({ content: response });
  }
  const fields = fieldsIn(response);
  if (Array.isArray(fields.messages)) return entriesOfMessages(fields.messages, "response.messages");
  if (fieldsIn(fields.response).messages) return answerIn(fields.response);
  const choices = fields.choices ?? fields.generations;
  if (Array.isArray(choices)) {
    const [first, ...others] = choices.flat().map(fieldsIn);
    const more = others.length > 0 ? [unknownEntry("which of several answers was used")] : [];
    return [...answerIn(first?.message ?? first), ...more];
  }
  if (Array.isArray(fields.steps)) {
    // Each step of the AI SDK holds the messages of those before it too.
    const whole = fieldsIn(fields.steps.at(-1)).response;
    return fieldsIn(whole).messages ? answerIn(whole) : fields.steps.flatMap(answerIn);
  }
  const inner = [...ANSWER_FIELDS, "message", "result"].find((name) => !holdsNothing(fields[name]));
  if (inner) return answerIn(fields[inner]);
  if (MESSAGE_FIELDS.some((name) => name in fields)) return assistantSays(fields);
  const isEmpty = !holdsNothing(fields.error) || ANSWER_FIELDS.some((name) => name in fields);
  return isEmpty ? [] : [unknownEntry("the model's response")];
}

function assistantSays(fields: Fields): LogEntry[] {
  return entriesOfMessages([{ ...fields, role: "assistant" }], "response");
}
