import { InputError } from "../base/errors.ts";
import { sameTerms } from "../deal/terms.ts";
import { isSmallTalk } from "../language/write/respond.ts";
import { toArray } from "../record/chain.ts";
import type { Style } from "../record/events.ts";
import { type Negotiation, waitingConsent } from "../record/negotiation.ts";
import { type Change, emit, withWarning } from "./change.ts";
import { hasExpired } from "./consent.ts";
import { draftNext, draftPlan, latestReading, type Tools } from "./draft.ts";
import { endForUser, expireOffers, refuseIfClosed } from "./endings.ts";
import { budgetHolder, withCurrentRival } from "./group.ts";
import { inferSent, type Message, recordTheirs } from "./incoming.ts";
import { recordOwn } from "./own-words.ts";
import type { ReplyPlan } from "./plan.ts";
import { noticesOf } from "./questions.ts";
import { changedStyle } from "./style.ts";

// The desk's requests, each as a function from the state to the events that it adds.

/** One message of a thread that the user already has. */
export interface ThreadMessage {
  readonly from: "us" | "them";
  readonly text: string;
}

const MAX_THREAD_MESSAGES = 500;

/** Takes in what has happened between messages: offers that ran out, and rival quotes that came or went. */
export function upToDate(change: Change, { siblings }: Tools): Change {
  return withCurrentRival(expireOffers(change), siblings);
}

export async function answer(change: Change, tools: Tools, message: Message): Promise<Change> {
  const recorded = await recordTheirs(expireOffers(change), message, tools);
  const { reading } = recorded;
  const isForUser =
    !recorded.change.state.table.end &&
    reading.asks.some((topic) => topic === "details" || (topic === "other" && !isSmallTalk(message.text)));
  const warned = withWarning(
    recorded.change,
    isForUser ? "They asked something that only you can answer. Add your answer to the reply." : undefined,
  );
  return draftNext(upToDate(noticesOf(warned.state).reduce(withWarning, warned), tools), tools, reading);
}

/** Takes their message as the answer to our draft. A drafted goodbye stands unless the message is a reason to stay. */
export async function answerAfterDraft(change: Change, tools: Tools, message: Message): Promise<Change> {
  const answered = await answer(inferSent(change), tools, message);
  const isLeaving = ({ state }: Change): boolean => !state.table.end && state.draft?.turn.act === "quit";
  if (!isLeaving(change) || !isLeaving(answered)) return answered;
  return answer(emit(change, { type: "sent", at: change.now, inferred: true }), tools, message);
}

export async function catchUp(change: Change, tools: Tools, thread: readonly ThreadMessage[]): Promise<Change> {
  if (thread.length > MAX_THREAD_MESSAGES) {
    throw new InputError("too_large", `A thread may hold at most ${MAX_THREAD_MESSAGES} messages.`);
  }
  const fresh = unrecorded(change.state, thread);
  if (fresh.length === 0) return withWarning(change, "Every message in this thread is already in the record.");
  let current = change;
  for (const [index, { from, text }] of fresh.entries()) {
    if (from === "us") {
      const isDraft = sameWords(current.state.draft?.turn.text ?? "", text);
      current = isDraft ? emit(current, { type: "sent", at: current.now }) : recordOwn(current, text, tools.reader);
    } else if (index === fresh.length - 1) {
      return answerAfterDraft(current, tools, { text });
    } else {
      current = (await recordTheirs(inferSent(current), { text }, tools)).change;
    }
  }
  // The user spoke last. Only a yes of theirs leaves something to do.
  return current.state.table.handshake ? draftNext(current, tools) : current;
}

/** People paste the whole thread again each time, so a start that the record already ends with is passed over. */
function unrecorded({ table, opened }: Negotiation, thread: readonly ThreadMessage[]): readonly ThreadMessage[] {
  if (thread.length === 1) return thread;
  const known = toArray(table.turns);
  for (let overlap = Math.min(known.length, thread.length); overlap > 0; overlap--) {
    const isSame = known.slice(-overlap).every(({ speaker, text }, index) => {
      const pasted = thread[index];
      return (speaker === opened.role) === (pasted?.from === "us") && sameWords(text, pasted?.text ?? "");
    });
    if (isSame) return thread.slice(overlap);
  }
  return thread;
}

/** Mail programs rewrap lines and add signatures, so one text need only begin with the other's words. */
function sameWords(a: string, b: string): boolean {
  const [shorter = "", longer = ""] = [a, b]
    .map((text) => text.replace(/[\s>]+/g, " ").trim())
    .sort((x, y) => x.length - y.length);
  return shorter !== "" && `${longer} `.startsWith(`${shorter} `) && (shorter === longer || shorter.length > 40);
}

/** Asking twice gives the same draft, unless something has happened that outdates it. */
export async function refreshDraft(change: Change, tools: Tools): Promise<Change> {
  const current = upToDate(change, tools);
  const { draft, table } = current.state;
  const consent = waitingConsent(current.state);
  const isStale =
    current.events.length > 0 ||
    (consent !== undefined && hasExpired(consent, current.now)) ||
    (!table.end && draft?.turn.act !== "quit" && budgetHolder(tools.siblings) !== undefined);
  return draft && !isStale ? current : draftNext(current, tools);
}

/** A draft is worded again only if the desk would still make the same move, so an offer of the user's own is kept. */
export async function restyle(change: Change, tools: Tools, changes: Partial<Style>): Promise<Change> {
  const restyled = emit(change, { type: "style-changed", style: changedStyle(change.state.style, changes) });
  const { draft } = restyled.state;
  if (!draft) return restyled;
  const reworded = await draftNext(restyled, tools, latestReading(restyled));
  const { turn, explanation } = reworded.state.draft ?? {};
  const isSameMove =
    draft.explanation === explanation &&
    draft.turn.act === turn?.act &&
    sameTerms(draft.turn.offer ?? {}, turn?.offer ?? {});
  return isSameMove && !draft.isOwn
    ? reworded
    : withWarning(restyled, "The draft is kept as it is. The new style starts with the next one.");
}

export function markSent(change: Change): Change {
  if (!change.state.draft) throw new InputError("no_draft", "There is no draft waiting to be sent.");
  return emit(change, { type: "sent", at: change.now });
}

export function draftOwn(change: Change, tools: Tools, planFor: (state: Negotiation) => ReplyPlan): Promise<Change> {
  const current = upToDate(change, tools);
  return draftPlan(current, tools, planFor(current.state));
}

export function leave(change: Change, tools: Tools): Promise<Change> {
  refuseIfClosed(change.state);
  return draftNext(endForUser(change), tools);
}
