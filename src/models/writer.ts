import { includesTerms } from "../deal/terms.ts";
import type { Brief } from "../language/brief.ts";
import { parseMessage } from "../language/parse/parse.ts";
import { sentMessages } from "../language/write/write.ts";
import { readBack, wordMove } from "../reading/read-back.ts";
import type { Reading } from "../record/reading.ts";
import { otherRole } from "../record/table.ts";
import { type Model, ModelError } from "./model.ts";

export interface ModelWording {
  readonly text: string;
  /** For the user: why the built-in wording was used instead. */
  readonly warning?: string;
}

const TONES = { warm: "warm and friendly", neutral: "polite and plain", firm: "firm and courteous" } as const;
/** Talk that makes no move reads back whatever it says, so a rewording must also keep some of the draft's words. */
const MIN_SHARE_KEPT = 0.25;
/** No list knows every remark that a model may make up, but each takes new words. A long draft is allowed half its own. */
const MAX_NEW_WORDS = 10;
const MAX_GROWTH = 2;
/** Room for a greeting and a thank-you, however short the draft. */
const SPARE_CHARACTERS = 100;
const CHANNELS = { email: "an e-mail, with no subject line", chat: "a short chat message" } as const;

/** What a model tends to make up, which reading back cannot see. Each is allowed only in the words of the built-in draft. */
const INVENTIONS: Readonly<Record<string, RegExp>> = {
  "a blank to fill in": /\[[^\]\n]{1,40}\]|<[^>\n]{1,40}>|\{[^}\n]{1,40}\}|^subject:/gim,
  "a link or an address": /https?:\S+|www\.\S+|\w@\w\S*/gi,
  "a limit":
    /\b(budget|afford|maximum|minimum|limit|highest|lowest|(best|final|last) (offer|price)|non-negotiable)\b/gi,
  "a time":
    /\b(today|tonight|tomorrow|weekend|(mon|tues|wednes|thurs|fri|satur|sun)day|deadline|urgent\w*|expires?|asap)\b/gi,
  "a fact": /\b(market|research|competitor\w*|elsewhere|manager|boss|spouse|wife|husband|cash|loan|attached|sent)\b/gi,
  "a reason or a need": /\b(because|due to|crucial|essential|vital|priority|important|must|cannot|can't|unable)\b/gi,
  "something about you":
    /\b(i(?:'m| am) an?|my(?! (offer|proposal|side|part|end|way|position|thanks|apologies|final|own|best)\b)) \w+/gi,
  "talk of its task": /\b(rewrit\w+|reword\w*|draft|as an ai|language model|assistant)\b/gi,
};

/**
 * Has a model reword the built-in draft. It is shown nothing else: no secret, and none of the other side's words.
 * Its text is used only if it says the same and adds nothing. A model's failure is a warning.
 */
export async function writeWithModel(model: Model, brief: Brief): Promise<ModelWording> {
  const draft = wordMove(brief);
  const builtIn = (why: string): ModelWording => ({ text: draft, warning: `${why} The built-in wording was used.` });
  try {
    const messages = [{ role: "user", content: `Reword this message:\n\n${draft}` } as const];
    const reply = await model.ask({ system: instructionsFor(brief), messages, seed: brief.seed });
    const text = unwrapped(reply.text);
    const fault = reply.truncated ? "It was cut off." : faultIn(text, draft, brief);
    return fault ? builtIn(`The wording from ${model.name} was set aside. ${fault}`) : { text };
  } catch (error) {
    if (error instanceof ModelError) return builtIn(error.message);
    throw error;
  }
}

function instructionsFor({ speaker, style, table }: Brief): string {
  return `You reword a message that a ${speaker} is sending to the ${otherRole(table.context, speaker)}, so that it sounds natural.
Write ${CHANNELS[style.channel]}, in the first person, ${TONES[style.tone]}.
Keep every term, figure, question and condition, and any words about final approval or confirmation.
Add no fact, reason, limit, deadline, promise or name. Reply with only the message.`;
}

/** Drops what models put around a message: "Here is the message:", a code fence, quotation marks. */
function unwrapped(reply: string): string {
  return reply
    .replace(/^(sure|certainly|here)\b[^\n]{0,80}\b(message|version|e-?mail|rewording)\b[^\n]{0,40}:\s*\n/i, "")
    .trim()
    .replace(/^```\w*\n([\s\S]*)\n```$/, "$1")
    .replace(/^["“]([^"“”]*)["”]$/, "$1")
    .trim();
}

function faultIn(text: string, draft: string, brief: Brief): string | undefined {
  if (text === "") return "It was empty.";
  if (text.length > MAX_GROWTH * draft.length + SPARE_CHARACTERS) return "It said much more than the move.";
  if (/[^\P{C}\n\r\t]/u.test(text)) return "It held hidden characters.";
  const [invented] = Object.entries(INVENTIONS).find(([, pattern]) => addsTo(draft, text, pattern)) ?? [];
  if (invented) return `It added ${invented}.`;
  const check = readBack(text, brief);
  if (!check.ok) return check.why;
  const known = figuresIn(draft);
  if ([...figuresIn(text)].some((figure) => !known.has(figure))) return "It added a figure.";
  if (!includesTerms(stated(check.reading), stated(readBack(draft, brief).reading))) return "It left out a term.";
  const mustAsk = brief.purpose === "clarify" || Boolean(brief.askPriority?.length);
  if (mustAsk && draft.includes("?") && !text.includes("?")) return "It left out the question.";
  const [wanted, found] = [stemsOf(draft), stemsOf(text)];
  const kept = [...wanted].filter((stem) => found.has(stem)).length;
  if (kept < MIN_SHARE_KEPT * wanted.size) return "It said something else.";
  if (found.size - kept > Math.max(MAX_NEW_WORDS, wanted.size / 2)) return "It added remarks of its own.";
  return sentMessages(brief).includes(text) ? "It repeats an earlier message." : undefined;
}

/** A text's longer words, known by their first letters. */
function stemsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/\b[a-z]{4}/g));
}

function addsTo(draft: string, text: string, pattern: RegExp): boolean {
  const matchesIn = (some: string): string[] => some.toLowerCase().replaceAll("’", "'").match(pattern) ?? [];
  const allowed = new Set(matchesIn(draft));
  return matchesIn(text).some((words) => !allowed.has(words));
}

/** Runs of digits are counted too, since the reader passes over telephone numbers, dates and quoted lines. */
function figuresIn(text: string): Set<number | string> {
  const digits = text.replace(/(?<=\d),(?=\d{3})/g, "").match(/\d+/g) ?? [];
  return new Set([...parseMessage(text).amounts.map(({ value }) => value), ...digits]);
}

function stated(reading: Reading): NonNullable<Reading["offer"]> {
  return reading.offer ?? reading.accepted ?? {};
}
