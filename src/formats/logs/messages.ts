// Messages as OpenAI, Anthropic, the AI SDK, LangChain and OpenTelemetry's GenAI conventions write them.
import { InputError } from "../../base/errors.ts";
import { isRecord } from "../../base/is-record.ts";
import { MAX_TURNS, TOO_MANY_TURNS } from "../../record/transcript-schema.ts";
import { excerptOf } from "../importers/importer.ts";
import { fieldsIn, firstName, holdsNothing, type LogEntry, unknownEntry } from "./entry.ts";
import { callEntryOf, partEntriesOf, resultEntryOf, toolPartEntriesOf } from "./parts.ts";

type Fields = Readonly<Record<string, unknown>>;
type ChatRole = "system" | "assistant" | "user" | "tool";

const CHAT_ROLES = new Map<string, ChatRole>([
  ["system", "system"],
  ["developer", "system"],
  ["assistant", "assistant"],
  ["ai", "assistant"],
  ["model", "assistant"],
  ["user", "user"],
  ["human", "user"],
  ["tool", "tool"],
  ["function", "tool"],
]);

const CALL_FIELDS = ["tool_calls", "toolCalls", "function_call", "toolInvocations"];
/** Another field with such a name may hold something that the agent did or sent. */
const MAY_HOLD_A_DEED = /call|tool|action|attachment|audio|image/i;

/** "User", "user " and "USER:" are all the user, and so is LangChain's `HumanMessage`. */
export function chatRoleOf(written: unknown): ChatRole | undefined {
  if (typeof written !== "string") return undefined;
  const plain = written.normalize("NFKC").toLowerCase();
  return CHAT_ROLES.get(plain.replace(/[\s.:]|message(chunk)?$/g, ""));
}

/** A message's own fields with its role, out of any wrapping. Undefined for what is no message. */
export function messageIn(given: unknown): (Fields & { readonly role: string }) | undefined {
  if (Array.isArray(given)) {
    const [role, content] = given;
    return given.length === 2 && chatRoleOf(role) ? { role, content } : undefined;
  }
  if (!isRecord(given)) return undefined;
  // LangChain's `dumps` and `messages_to_dict`, and an event that carries a message.
  const className = given.lc !== undefined && Array.isArray(given.id) ? given.id.at(-1) : undefined;
  const fields = ("role" in given ? given : [given.kwargs, given.data, given.message].find(isRecord)) ?? given;
  const role = firstName(fields.role) ?? [className, given.type].find(chatRoleOf);
  const isCall = given.type === "function" && "function" in given;
  return typeof role === "string" && !isCall ? { ...fields, role } : undefined;
}

/** A list of messages and items, in order. `field` names the list in errors. */
export function entriesOfMessages(given: unknown, field: string): LogEntry[] {
  if (!Array.isArray(given)) throw new InputError("bad_record", `${field}: must be a list of messages.`);
  // LangChain logs a batch of one conversation.
  const list = given.length === 1 && Array.isArray(given[0]) && !messageIn(given[0]) ? given[0] : given;
  if (list.length > MAX_TURNS) throw new InputError("too_large", TOO_MANY_TURNS);
  const rounds: LogEntry[][] = [];
  for (const [index, item] of list.entries()) {
    const message = messageIn(item);
    if (!message && !(isRecord(item) && "type" in item)) {
      throw new InputError("bad_record", `${field}[${index}]: is no message, since it has no role and no type.`);
    }
    const entries = message
      ? entriesOfMessage(message, `${field}[${index}]`)
      : partEntriesOf(item, "assistant", "item");
    // An item belongs with the message before it, as a part would.
    const last = message ? undefined : rounds.at(-1);
    if (last) for (const entry of entries) last.push(entry);
    else rounds.push(entries);
  }
  return rounds.flatMap(withWordsBesideCalls);
}

function entriesOfMessage(message: Fields & { readonly role: string }, field: string): LogEntry[] {
  const role = chatRoleOf(message.role) ?? message.role;
  const extra = fieldsIn(message.additional_kwargs);
  const hasParts = Array.isArray(message.parts) && message.parts.length > 0;
  const content = hasParts ? message.parts : "content" in message ? message.content : (message.text ?? message.message);
  if (role === "tool") return resultsIn(message, content);
  const refuse = (why: string): InputError => new InputError("bad_record", `${field}: ${why}.`);
  if (content === undefined && !message.refusal && !message.parts && !CALL_FIELDS.some((name) => message[name])) {
    throw refuse("has no content");
  }
  const parts = [content ?? [], message.refusal || [], fieldsIn(message.audio).transcript ?? []].flat();
  if (parts.length > MAX_TURNS) throw new InputError("too_large", TOO_MANY_TURNS);
  if (parts.some((part) => typeof part !== "string" && !isRecord(part))) {
    throw refuse("its content must be text, or a list of parts");
  }
  const inParts = parts.flatMap((part) => partEntriesOf(part, role));
  // LangChain and the AI SDK give a call both as a part and in a field.
  const ids = new Set(inParts.flatMap((entry) => (entry.kind === "call" || entry.kind === "result" ? entry.id : [])));
  const inFields = callsIn(CALL_FIELDS.some((name) => !holdsNothing(message[name])) ? message : extra).filter(
    (entry) => !("id" in entry && entry.id !== undefined && ids.has(entry.id)),
  );
  const reasoning = firstName(message.reasoning_content, message.reasoning, extra.reasoning_content);
  return [
    ...(reasoning === undefined ? [] : [{ kind: "reasoning", text: reasoning } as const]),
    ...joinedWords(inParts),
    ...inFields,
    ...unknownFieldsIn(message),
  ];
}

function callsIn({ tool_calls, toolCalls, function_call, toolInvocations }: Fields): LogEntry[] {
  const calls = [tool_calls, toolCalls, function_call].flat().filter((call) => !holdsNothing(call));
  return [
    ...calls.map((call) => callEntryOf(fieldsIn(call))),
    ...[toolInvocations ?? []].flat().flatMap((part) => toolPartEntriesOf(fieldsIn(part))),
  ];
}

function resultsIn(message: Fields, content: unknown): LogEntry[] {
  const isTyped = (part: unknown): boolean => /^tool[-_]/.test(String(fieldsIn(part).type));
  if (Array.isArray(content) && content.some(isTyped)) return content.flatMap((part) => partEntriesOf(part, "tool"));
  return [resultEntryOf({ ...message, content })];
}

function unknownFieldsIn(message: Fields): LogEntry[] {
  return Object.entries(message).flatMap(([name, value]) => {
    const isRead = CALL_FIELDS.includes(name) || name === "tool_call_chunks" || fieldsIn(value).transcript;
    const isOpen = !isRead && MAY_HOLD_A_DEED.test(name) && typeof value === "object" && !holdsNothing(value);
    return isOpen ? [unknownEntry(`the field ${excerptOf(name)}`)] : [];
  });
}

/** Text parts in a row are one message. */
function joinedWords(entries: readonly LogEntry[]): LogEntry[] {
  const joined: LogEntry[] = [];
  for (const entry of entries) {
    const last = joined.at(-1);
    if (entry.kind !== "words" || last?.kind !== "words") joined.push(entry);
    else joined[joined.length - 1] = { ...last, text: `${last.text}\n${entry.text}` };
  }
  return joined;
}

/** Words are the assistant's answer only if no call comes after them, and none still waits for its result. */
function withWordsBesideCalls(entries: readonly LogEntry[]): LogEntry[] {
  const lastCall = entries.findLastIndex(({ kind }) => kind === "call");
  const lastResult = entries.findLastIndex(({ kind }) => kind === "result");
  const end = lastCall > lastResult ? entries.length : lastCall;
  return entries.map((entry, index) =>
    index < end && entry.kind === "words" && entry.role === "assistant" ? { ...entry, isBesideCall: true } : entry,
  );
}
