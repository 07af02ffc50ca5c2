// Makes another thread with the same answer: other names for its fees, and small talk from elsewhere.
import { pick, type Random } from "../src/base/random.ts";
import type { Thread } from "./threads.ts";

/** What can be moved from one thread to another. */
export interface Spares {
  readonly feeNames: readonly string[];
  /** Sentences with no label in them, from threads about totals. */
  readonly chat: readonly string[];
}

const CHANCE = { rename: 0.3, chat: 0.25 };
const FEE_NAME = /\|fee:([\p{L} ]{4,30}?)(?= [/>#=]|\])/gu;
const SENTENCE_END = /(?<=[.!?]|[.!?]\{[^}]*\}) (?=[A-Z])/;

export function sparesOf(threads: readonly Thread[]): Spares {
  const messages = threads.filter(({ header }) => header.includes("total=")).flatMap((thread) => thread.messages);
  const chat = messages
    .flatMap((line) => line.slice(3).split(SENTENCE_END))
    .filter((sentence) => /^[A-Z][^[\]{}\\]{15,120}[.!]$/.test(sentence) && /\d/.test(sentence));
  return { feeNames: messages.flatMap((line) => [...line.matchAll(FEE_NAME)].map(([, name = ""]) => name)), chat };
}

export function varied(thread: Thread, { feeNames, chat }: Spares, random: Random): Thread {
  let { messages } = thread;
  const names = new Set(messages.flatMap((line) => [...line.matchAll(FEE_NAME)].map(([, name = ""]) => name)));
  for (const name of names) {
    const [word, other] = [new RegExp(`\\b${name}\\b`, "gi"), pick(random, feeNames)];
    // A later message that calls the fee something else would no longer be about it.
    const isAlwaysNamed = messages.every(
      (line) => !line.includes(`:${name}`) || line.replace(/\|[^\]]*\]/g, "").search(word) >= 0,
    );
    if (isAlwaysNamed && random() < CHANCE.rename) messages = messages.map((line) => line.replace(word, other));
  }
  const withChat = (line: string): string => {
    if (random() >= CHANCE.chat || !line.includes("[") || line.includes("\\n")) return line;
    const lead = line.slice(0, line.indexOf(" ") + 1);
    const sentences = line.slice(lead.length).split(SENTENCE_END);
    const at = Math.floor(random() * (sentences.length + Number(/[.!?}]$/.test(line))));
    return lead + sentences.toSpliced(at, 0, pick(random, chat)).join(" ");
  };
  return { ...thread, messages: messages.map(withChat) };
}
