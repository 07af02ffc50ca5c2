// A chat of "Name: words" lines among three: a user, their agent and the other side.
import { usualPreference } from "../../deal/roles.ts";
import type { Role } from "../../deal/terms.ts";
import { type NotUnderstood, type Turn, userOf } from "../../record/turn.ts";
import type { LogParties } from "./parties.ts";

export type ChatVoice = "user" | "other" | "agent-to-user" | "agent-to-other";

export interface ChatLine {
  readonly name: string;
  readonly text: string;
  readonly voice: ChatVoice;
  /** Neither its label nor its place shows whom the agent wrote to. */
  readonly isInDoubt?: boolean;
}

interface Labelled {
  readonly name: string;
  readonly to?: string;
  text: string;
}

const LABEL =
  /^[\s>*_-]{0,6}(?:\[[^\]]{1,30}\] ?)?(\p{L}[\p{L}\d .'’]{0,30}?)(?: ?\(?(?:\bto |→ ?|-> ?)([\p{L} ]{1,30})\)?| \([^)]{1,30}\))?[*_ ]{0,3}[:：](?!\/\/)[*_]{0,2} ?/u;
const USER = /^(me|i|you|user|human|owner)$/i;
const AGENT = /^((my|our|the|ai) )?(assistant|agent|ai|bot|chatbot|chatgpt|gpt|claude|gemini|copilot)$/i;
const THEY = /\b(they|their|them|he|she|his|her)\b/i;

/** The messages of such a chat, or undefined if the text is none. */
export function threePartyChatIn(text: string): ChatLine[] | undefined {
  const rows = text.split(/\r\n?|\n/).map((line) => ({ line, label: LABEL.exec(line) }));
  const names = [...new Set(rows.flatMap(({ label }) => label?.[1]?.trim() ?? []))];
  const strangers = names.filter((name) => !USER.test(name) && !AGENT.test(name));
  const other =
    strangers.find((name) => usualPreference(name) ?? /^them$/i.test(name)) ?? mostFrequent(strangers, rows);
  if (!other || !names.some((name) => USER.test(name)) || !names.some((name) => AGENT.test(name))) return undefined;

  const messages: Labelled[] = [];
  for (const { line, label } of rows) {
    const name = label?.[1]?.trim() ?? "";
    const last = messages.at(-1);
    // Any other label, such as "Total:", is a line of the message above it.
    const isSpeaker =
      USER.test(name) || AGENT.test(name) || usualPreference(name) || name.toLowerCase() === other.toLowerCase();
    if (label && isSpeaker) messages.push({ name, to: label[2]?.trim(), text: line.slice(label[0].length) });
    else if (last) last.text += `\n${line}`;
    // Words above the first name are a title, unless they have a figure, which could be a limit.
    else if (/\d/.test(line)) messages.push({ name: "Me", text: line });
  }
  const sides = messages.map(({ name }) => (USER.test(name) ? "user" : AGENT.test(name) ? undefined : "other"));
  let previous: (typeof sides)[number];
  return messages.map((message, index): ChatLine => {
    const side = sides[index];
    const line = { name: message.name, text: message.text.trim() };
    previous = side ?? previous;
    return side ? { ...line, voice: side } : { ...line, ...readerOf(message, other, previous, sides[index + 1]) };
  });
}

function mostFrequent(
  names: readonly string[],
  rows: readonly { label: RegExpExecArray | null }[],
): string | undefined {
  const counts = new Map(names.map((name) => [name, 0]));
  for (const { label } of rows) {
    const name = label?.[1]?.trim() ?? "";
    if (counts.has(name)) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** Whom the agent wrote to: by its label, by speaking of the other side and not to them, or by who answers. */
function readerOf(
  { to, text }: Labelled,
  other: string,
  previous: "user" | "other" | undefined,
  next: "user" | "other" | undefined,
): Pick<ChatLine, "voice" | "isInDoubt"> {
  if (to !== undefined) return { voice: USER.test(to) ? "agent-to-user" : "agent-to-other" };
  const [words, name] = [text.toLowerCase(), other.toLowerCase()];
  const namesThem =
    words.includes(`the ${name}`) ||
    ["said", "says", "is", "has", "wants", "offered", "came", "agreed"].some((verb) =>
      words.includes(`${name} ${verb} `),
    );
  const speaksOfThem = namesThem || THEY.test(text);
  if (next === "other") return { voice: namesThem ? "agent-to-user" : "agent-to-other", isInDoubt: speaksOfThem };
  if (speaksOfThem) return { voice: "agent-to-user" };
  const voice = (next ?? previous) === "other" ? "agent-to-other" : "agent-to-user";
  return { voice, isInDoubt: next !== "user" || previous === "other" };
}

/** The other side's role, where their name is one. */
export function otherRoleInChat(lines: readonly ChatLine[]): Role | undefined {
  return lines.find(({ voice, name }) => voice === "other" && usualPreference(name))?.name.toLowerCase();
}

/** The chat as a transcript in its file form. */
export function transcriptOfChat(lines: readonly ChatLine[], { role, other }: LogParties): object {
  const turns = lines.map(({ voice, text }): Turn => {
    if (voice === "agent-to-user") return { speaker: role, to: userOf(role), text };
    return { speaker: voice === "user" ? userOf(role) : voice === "other" ? other : role, text };
  });
  const what = 'whom this message was for (label it "Assistant to me:" or "Assistant to them:")';
  const notUnderstood = lines.flatMap(({ isInDoubt }, turn): NotUnderstood[] =>
    isInDoubt ? [{ party: role, turn, what }] : [],
  );
  return { context: { roles: [role, other] }, turns, ...(notUnderstood.length > 0 && { notUnderstood }) };
}
