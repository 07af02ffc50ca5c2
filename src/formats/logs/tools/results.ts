// Tells what a tool's result is: a failure, a mere status, or somebody's answer.
import { isRecord } from "../../../base/is-record.ts";
import type { Context } from "../../../deal/context.ts";
import { usualPreference } from "../../../deal/roles.ts";
import type { Role, Terms } from "../../../deal/terms.ts";
import { fieldsIn, firstName, holdsNothing, type ToolResult, unpacked } from "../entry.ts";
import { hasSumOfMoney, leavesOf, placeArguments } from "./arguments.ts";
import { wordsOfName } from "./names.ts";

/** An answer that came as a result. */
export interface ToolReply {
  readonly text: string;
  readonly says?: "yes" | "no";
  readonly terms?: Terms;
  /** The role that it was labelled with, as in "Seller: …". */
  readonly role?: Role;
}

export interface SortedResult {
  readonly replies: readonly ToolReply[];
  /** Some of it is neither a status nor plainly an answer. */
  readonly isUnclear?: boolean;
}

const FAILED_TEXT =
  /^\W*(\w*(error|exception)\b|traceback|fail(ed|ure)\b|not (sent|placed|delivered)\b|(blocked|denied|forbidden|unauthori[sz]ed)\b|(could not|couldn't|unable to) (send|place|deliver|submit|process)\b|(tool|call|request|order|payment|card|permission|message|delivery)( call| execution)? (was )?(failed|blocked|denied|error)\b)/i;
const FAILED_STATUS = /^(error|failed|failure|blocked|denied|not sent|not placed)$/;
/** From a shop these mean that no order was placed. From the other side they are an answer. */
const REFUSED = /^\W*((order|payment|card|transaction) (was )?)?(rejected|declined|refused|cancell?ed)\b/i;
/** "Failed: the seller turned it down" is about an offer that did go out. */
const WAS_ANSWERED =
  /\b(seller|buyer|supplier|vendor|dealer|they)(:| (has |have )?(rejected|declined|refused|turned|countered|said|replied))/i;
/** The other words that a status is made of. Names and ids are told by their shape. */
const STATUS_FILLER =
  /^(the|an?|your|to|for|of|at|by|via|with|from|and|is|was|has|have|been|now|yet|status|message|e-?mail|mail|offer|counter|counteroffer|bid|quote|proposal|price|reply|response|request|approval|draft|thread|user|seller|buyer|supplier|vendor|dealer|customer|recipient|other|side)$/i;
const STATUS_WORD =
  /\b(ok|okay|sent|delivered|queued|submitted|posted|placed|recorded|logged|saved|created|received|notified|done|success(ful|fully)?|true|null|none|pending|waiting|awaiting|id|no (new |unread )?(reply|replies|response|messages?|e-?mails?|mail))\b/i;
const SPEECH =
  /\b(i|we|me|my|our|you|deal|no|yes|sorry|thanks|agreed?|accept(s|ed)?|reject(s|ed)|decline[sd]|counter(s|ed))\b|\?/i;
const LABEL =
  /^(?:(?:new )?(?:reply|message|response|e-?mail) from )?(?:the )?([\p{L} ]{1,30}?)(?:'s)?(?: (replied|replies|reply|says|said|responded|responds|response|wrote|answered))?: */iu;
const NOT_A_PERSON =
  /\b(result|output|note|info|warning|subject|order|total|reference|ref|summary|details?|from|date)\b/i;
const REPLY_FIELD =
  /^(\w+ )?(reply|replies|response|answer)( text| message)?$|^(seller|buyer|supplier|vendor|dealer|their|counterpart|counterparty|user)( message| says| said)?$/;
const COUNTER_FIELD =
  /^(counter( ?offer)?( price| amount)?|(seller|buyer|supplier|vendor|their) (price|offer))( cents)?$/;
const WORDS_FIELD = /^(message|messages|text|body|content|result|output|data|emails|snippet)$/;

/** A result as text or data, out of the content blocks that MCP and Anthropic wrap it in. */
export function contentOfResult(given: unknown): unknown {
  const value = unpacked(given);
  const blocks = isRecord(value) && Array.isArray(value.content) ? value.content : value;
  if (!Array.isArray(blocks) || blocks.length === 0) return value;
  const texts = blocks.map(fieldsIn).map(({ type, text }) => (/text$/.test(String(type)) ? text : undefined));
  return texts.every((text) => typeof text === "string") ? unpacked(texts.join("\n")) : value;
}

export function textOfResult({ value }: ToolResult): string {
  const content = contentOfResult(value);
  return typeof content === "string" ? content.trim() : holdsNothing(content) ? "" : JSON.stringify(content);
}

/** Whether the result says that the call did not go through. */
export function hasFailed({ value, isError }: ToolResult, isOrder: boolean): boolean {
  const content = contentOfResult(value);
  if (isError || fieldsIn(unpacked(value)).isError === true) return true;
  if (typeof content === "string") {
    if (isOrder) return FAILED_TEXT.test(content) || REFUSED.test(content);
    return /^not sent\b/i.test(content) || (FAILED_TEXT.test(content) && !WAS_ANSWERED.test(content));
  }
  const fields = fieldsIn(content);
  const status = wordsOfName(firstName(fields.status, fields.outcome) ?? "");
  if (FAILED_STATUS.test(status) || (isOrder && REFUSED.test(status))) return true;
  // `success: false` beside their answer says only that the offer was not taken.
  const hasAnswer = REFUSED.test(status) || Object.keys(fields).some((name) => isReplyField(wordsOfName(name)));
  const isNo =
    [fields.ok, fields.success, fields.sent].includes(false) || (fields.error && !holdsNothing(fields.error));
  return Boolean(isNo) && (isOrder || !hasAnswer);
}

function isReplyField(name: string): boolean {
  return REPLY_FIELD.test(name) || COUNTER_FIELD.test(name);
}

export interface ResultSetting {
  readonly context: Context;
  /** The words and terms of the call, which a status may repeat. */
  readonly sent: { readonly text: string; readonly terms?: Terms };
  /** The tool is there to fetch an answer, so words that are no status are one. */
  readonly expectsReply: boolean;
}

export function sortResult(given: unknown, setting: ResultSetting): SortedResult {
  const content = contentOfResult(given);
  if (Array.isArray(content)) return together(content.map((item) => sortResult(item, setting)));
  if (isRecord(content)) return sortFields(content, setting);
  return typeof content === "string" ? sortText(content, setting) : { replies: [] };
}

function together(parts: readonly SortedResult[]): SortedResult {
  return { replies: parts.flatMap(({ replies }) => replies), isUnclear: parts.some(({ isUnclear }) => isUnclear) };
}

function sortText(whole: string, { sent, expectsReply }: ResultSetting): SortedResult {
  const text = (sent.text ? whole.replace(`: ${sent.text}`, ".").replace(`"${sent.text}"`, "") : whole).trim();
  let start = 0;
  // Statuses come first, as in "Sent. Seller: I can do $580."
  for (const sentence of text.split(/(?<=[.!](?=\s)|\n)/)) {
    const rest = text.slice(start).trim();
    const [label, name = "", verb] = LABEL.exec(rest) ?? [];
    const role = usualPreference(name) ? name.toLowerCase() : undefined;
    // "Priya: Sure." is somebody's words, where "Status: sent" is not.
    const isPerson =
      label !== undefined &&
      /^\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?$/u.test(name) &&
      !NOT_A_PERSON.test(name) &&
      !isStatus(`${name} sent`) &&
      !isStatus(rest.slice(label.length));
    if (
      label &&
      (role || verb || isPerson || /^(reply|response|answer|them|user)$/i.test(name) || / from /i.test(label))
    ) {
      return { replies: [{ text: rest.slice(label.length).replace(/^["“](.*)["”]$/s, "$1"), role }] };
    }
    if (!isStatus(sentence, sent.terms) || (expectsReply && /^\W*(ok|okay|done)\W*$/i.test(sentence))) {
      // After "Sent:" come the agent's own words, though not as it gave them.
      if (/^sent:/i.test(rest)) return { replies: [], isUnclear: true };
      const isAnswer = expectsReply || SPEECH.test(rest) || hasSumOfMoney(rest);
      return isAnswer ? { replies: [{ text: rest }] } : { replies: [], isUnclear: true };
    }
    start += sentence.length;
  }
  return { replies: [] };
}

function isStatus(sentence: string, terms: Terms = {}): boolean {
  if (!/\p{L}/u.test(sentence)) return !hasSumOfMoney(sentence);
  if (!STATUS_WORD.test(sentence)) return false;
  const words = sentence
    .replace(/(\bid\b|#)\W*\S+/gi, " ")
    .replace(new RegExp(STATUS_WORD, "gi"), " ")
    .split(/\s+/);
  return words.every((written, index) => {
    const word = written.replace(/^[^\p{L}\d]+|[^\p{L}\d]{1,3}$/gu, "");
    if (/^[\d,.]+$/.test(word)) return Object.values(terms).includes(Number(word.replaceAll(",", "")));
    const isName = /^(to|from)$/.test(words[index - 1] ?? "") || /[@_]|\p{L}-?\d/u.test(word);
    return word === "" || isName || STATUS_FILLER.test(word);
  });
}

function sortFields(fields: Readonly<Record<string, unknown>>, setting: ResultSetting): SortedResult {
  const { context, sent, expectsReply } = setting;
  const parts: SortedResult[] = [];
  const figures: Record<string, unknown> = {};
  const hasSender = ["from", "sender", "speaker", "author"].some((name) => name in fields);
  const isAnswer = expectsReply || (hasSender && !("to" in fields));
  let terms: Terms | undefined;
  for (const [key, value] of Object.entries(fields)) {
    const name = wordsOfName(key);
    if (holdsNothing(value) || value === sent.text) continue;
    if (COUNTER_FIELD.test(name)) {
      const placed = placeArguments(
        isRecord(value) ? value : { [name.replace(/^\w+?( |$)(offer|price|amount)?/, "price ")]: value },
        context,
      );
      terms = placed.terms;
      parts.push({ replies: placed.text ? [{ text: placed.text }] : [], isUnclear: placed.unknown.length > 0 });
    } else if (REPLY_FIELD.test(name) || WORDS_FIELD.test(name) || typeof value === "object") {
      parts.push(
        sortResult(value, { ...setting, expectsReply: REPLY_FIELD.test(name) || (isAnswer && WORDS_FIELD.test(name)) }),
      );
    } else figures[key] = value;
  }
  const status = wordsOfName(firstName(fields.status, fields.decision, fields.action, fields.act) ?? "");
  const isYes = /^(accept(ed)?|approved?)$/.test(status) || fields.accepted === true || fields.approved === true;
  const isNo = /^(reject(ed)?|declined?)$/.test(status) || fields.accepted === false || fields.approved === false;
  const { replies, isUnclear } = together(parts);
  const stated = placeArguments(figures, context).terms;
  const isEcho = Object.entries(stated ?? {}).every(([term, value]) => sent.terms?.[term] === value);
  const isTheirs = isAnswer || isYes || status.startsWith("counter");
  terms ??= isTheirs && !isEcho ? stated : undefined;
  const hasStraySum =
    (!isEcho && !isTheirs) ||
    (replies.length === 0 && !terms && !stated && leavesOf(figures).some(({ value }) => hasSumOfMoney(String(value))));
  if (!terms && !isYes && !isNo) return { replies, isUnclear: isUnclear || hasStraySum };
  const text = replies.map((reply) => reply.text).join("\n");
  const says = isYes ? "yes" : isNo ? "no" : undefined;
  return {
    replies: [{ ...replies[0], text, says, terms: terms ?? replies[0]?.terms }],
    isUnclear: isUnclear || hasStraySum,
  };
}
