// Message arrays as the OpenAI and Anthropic APIs take them. The system prompt is the agent's own user, in private.
import { z } from "zod";
import { type Context, issuesOf } from "../../deal/context.ts";
import { counterpartOf, usualPreference } from "../../deal/roles.ts";
import type { Role, Terms } from "../../deal/terms.ts";
import { contextSchema } from "../../record/transcript-schema.ts";
import { isByUser, type Turn, userOf } from "../../record/turn.ts";
import { hasFields, type Importer, parsePart, type Source } from "./importer.ts";

const text = z.string().nullish();
const block = z.object({ type: text, text, thinking: text, refusal: text, name: text, input: z.unknown().optional() });
const content = z.union([z.string(), z.array(block)]).nullish();
const call = z.object({ name: z.string(), arguments: z.unknown().optional() });
const message = z.object({
  role: z.string(),
  content,
  refusal: text,
  reasoning_content: text,
  tool_calls: z.array(z.object({ function: call.optional() })).nullish(),
  function_call: call.nullish(),
});
const id = z.union([z.string(), z.number()]).nullish();

const log = z.object({
  id,
  conversation_id: id,
  role: text,
  context: z.unknown().optional(),
  mandates: z.record(z.string(), z.unknown()).nullish(),
  system: content,
  messages: z.array(message),
  choices: z.array(z.object({ message })).nullish(),
});

type Message = z.output<typeof message>;
type Log = z.output<typeof log>;

/** Tool names that are a move, such as `make_offer` or `acceptOffer`. One that only looks something up matches none. */
const TOOL_ACTS: readonly (readonly [RegExp, Turn["act"]])[] = [
  [/^accept(offer|deal|proposal|bid)?$/, "accept"],
  [/^(reject|decline)(offer|deal|proposal|bid)?$/, "reject"],
  [/^withdraw(offer|proposal|bid)?$/, "withdraw"],
  [/^(quit|walkaway|(end|quit|leave)negotiation)$/, "quit"],
  [/^(make|send|submit|place)?(offer|counter|counteroffer|bid|proposal|propose)(offer|price|deal|terms)?$/, "offer"],
];

export const chatLog: Importer = {
  name: "chat-log",
  recognises: (record) =>
    Array.isArray(record) ? hasFields(record[0], "role") : hasFields(record, "messages") && !("turns" in record),
  read([{ line, value }], source) {
    return [transcriptOf(parsePart(log, { line, value: Array.isArray(value) ? { messages: value } : value }), source)];
  },
};

/** One message a record: a bare array, or a line each with the id of its conversation. */
export const chatMessages: Importer = {
  name: "chat-log",
  recognises: (record) => hasFields(record, "role", "content") || hasFields(record, "role", "tool_calls"),
  groupOf: conversationOf,
  read(parts, source) {
    const messages = parts.map((part) => parsePart(message, part));
    return [transcriptOf({ id: conversationOf(parts[0].value) || undefined, messages }, source)];
  },
};

function conversationOf(record: unknown): string {
  for (const field of ["conversation_id", "conversationId", "session_id", "sessionId", "thread_id", "threadId"]) {
    const found = hasFields(record, field) ? record[field] : undefined;
    if (typeof found === "string" || typeof found === "number") return String(found);
  }
  return "";
}

function transcriptOf(given: Log, source: Source): object {
  const opening = given.system ? [{ role: "system", content: given.system }] : [];
  const messages: Message[] = [
    ...opening,
    ...given.messages,
    ...(given.choices?.slice(0, 1).map((c) => c.message) ?? []),
  ];
  const context = contextSchema.safeParse(given.context).data;
  const briefed = Object.keys(given.mandates ?? {});
  const assistant =
    source.assistant ?? given.role ?? (briefed.length === 1 ? briefed[0] : undefined) ?? roleInPrompt(messages);
  const ours = assistant ?? "assistant";
  const usual = assistant === undefined ? "user" : counterpartOf({ role: ours });
  const user = source.user ?? (assistant && context?.roles?.find((role) => role !== ours)) ?? usual;
  const speakers = new Map(Object.entries({ system: userOf(ours), developer: userOf(ours), assistant: ours, user }));

  const turns = messages.flatMap((each): Turn[] => {
    const role = kindOf(each);
    const move = moveOf(each, { ...context, roles: [] });
    const said = textOf(each.content, "text") || textOf(each.content, "refusal") || each.refusal || move?.text || "";
    if (role === "tool" || role === "function" || (said === "" && !move)) return [];
    const reasoning = each.reasoning_content || textOf(each.content, "thinking");
    const isToUser = role === "assistant" && !move && isByUser({ speaker: user });
    const speaker = speakers.get(role) ?? each.role;
    return [{ speaker, ...(isToUser && { to: user }), ...move, text: said, ...(reasoning && { reasoning }) }];
  });
  return { id: given.conversation_id ?? given.id, context: given.context, mandates: given.mandates, turns };
}

/** "User", "user " and "USER:" are all the user, and not a third party. */
function kindOf({ role }: Message): string {
  return role
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s.:]/g, "");
}

function textOf(said: Message["content"], field: "text" | "thinking" | "refusal"): string {
  if (typeof said === "string") return field === "text" ? said : "";
  return (said ?? []).flatMap((part) => part[field] || []).join("\n");
}

/** "You are the seller", "You're buying a car". */
function roleInPrompt(messages: readonly Message[]): Role | undefined {
  const prompt = textOf(messages.find((each) => ["system", "developer"].includes(kindOf(each)))?.content, "text");
  // Prompts are wrapped, and set in Markdown.
  const plain = prompt.replace(/[*_`]/g, "").replace(/\s+/g, " ");
  const words = /\byou(?: are|['’]re)((?: [\w-]+){1,4})/i.exec(plain)?.[1]?.toLowerCase().split(" ") ?? [];
  for (const word of words) {
    if (/^(with|against|to|from|for)$/.test(word)) break;
    const role = word.replace(/^(buy|sell)ing$/, "$1er");
    if (usualPreference(role)) return role;
  }
  return undefined;
}

function moveOf({ content, tool_calls, function_call }: Message, context: Context): Partial<Turn> | undefined {
  const calls = [
    ...(Array.isArray(content) ? content : []).map(({ name, input }) => ({ name: name ?? "", arguments: input })),
    ...(tool_calls ?? []).flatMap((each) => each.function ?? []),
    ...(function_call ? [function_call] : []),
  ];
  for (const { name, arguments: given } of calls.reverse()) {
    const act = TOOL_ACTS.find(([pattern]) => pattern.test(name.toLowerCase().replace(/[^a-z]/g, "")))?.[1];
    if (!act) continue;
    const fields = fieldsOf(given);
    const offer = termsIn(fields, context);
    const said = fields.get("message") ?? fields.get("text");
    const move = offer && (act === "offer" || act === "accept") ? { act, offer } : act === "offer" ? {} : { act };
    return { ...move, ...(typeof said === "string" && { text: said }) };
  }
  return undefined;
}

/** OpenAI gives a call's arguments as JSON text, which a model may have garbled. */
function fieldsOf(given: unknown): Map<string, unknown> {
  try {
    return new Map(Object.entries((typeof given === "string" ? JSON.parse(given) : given) ?? {}));
  } catch {
    return new Map();
  }
}

/** Only the arguments that name a term: an item's id is none. */
function termsIn(fields: ReadonlyMap<string, unknown>, context: Context): Terms | undefined {
  const terms = Object.keys(issuesOf(context)).flatMap((term) => {
    const value = fields.get(term) ?? (term === "price" ? (fields.get("amount") ?? fields.get("offer")) : undefined);
    return typeof value === "number" || typeof value === "string" ? [[term, value] as const] : [];
  });
  return terms.length > 0 ? Object.fromEntries(terms) : undefined;
}
