import type { Terms } from "../deal/terms.ts";
import type { Side } from "../language/thread/pasted.ts";
import { toArray } from "../record/chain.ts";
import type { StepName } from "../record/events.ts";
import { type ChangeNote, draftsOf, messagesOf, type Negotiation } from "../record/negotiation.ts";
import { undoableStep } from "../record/steps.ts";
import type { PublicAct, Unread } from "../record/turn.ts";
import type { BlockedMessage } from "./blocked.ts";

export interface HistoryMessage {
  /** From 1. A correction or a revision names the message by it. */
  readonly number: number;
  readonly from: Side;
  readonly text: string;
  readonly at: string | null;
  /** What the record takes it to do. */
  readonly act: PublicAct;
  readonly offer: Terms | null;
  readonly isUnclear: boolean;
  readonly isCorrected: boolean;
  /** Nobody said that it went out, but they answered it. */
  readonly isInferred: boolean;
  readonly unread: readonly Unread[];
}

/** The messages as they stand, and each time that the user put something right. Both are oldest first. */
export interface History {
  readonly messages: readonly HistoryMessage[];
  /** Our drafts since the last message, newest first. Any of them may be marked as sent. */
  readonly drafts: readonly string[];
  readonly changes: readonly ChangeNote[];
  /** What the guard stopped, or in shadow mode would have. */
  readonly blocked: readonly BlockedMessage[];
}

export function historyOf(state: Negotiation, blocked: readonly BlockedMessage[] = []): History {
  const taken = toArray(state.table.turns);
  const messages = messagesOf(state).map(({ turn }, place) => ({
    number: place + 1,
    from: turn.speaker === state.opened.role ? ("us" as const) : ("them" as const),
    text: turn.text,
    at: turn.at ?? null,
    act: taken[place]?.act ?? "say",
    offer: taken[place]?.offer ?? null,
    isUnclear: turn.unclear === true,
    isCorrected: turn.corrections !== undefined,
    isInferred: turn.inferred === true,
    unread: turn.unread ?? [],
  }));
  return { messages, drafts: draftsOf(state).map(({ text }) => text), changes: toArray(state.changes), blocked };
}

export function unreadOf(state: Negotiation): (Unread & { readonly message: number })[] {
  return messagesOf(state).flatMap(({ turn }, place) =>
    (turn.unread ?? []).map((one) => ({ ...one, message: place + 1 })),
  );
}

/** What each step is called where it can be undone. */
const STEP_WORDS: Readonly<Record<StepName, string>> = {
  receive: "reading their message",
  thread: "adding messages",
  next: "drafting a message",
  sent: "marking the draft as sent",
  "was-sent": "saying whether a draft went out",
  approve: "your approval",
  decline: "your no to the card",
  offer: "drafting your offer",
  accept: "taking their offer",
  edit: "your edit of the draft",
  correct: "your correction",
  revise: "your change to a message",
  amend: "your change to the mandate",
  restyle: "your change of style",
  quit: "walking away",
};

export function undoInWords(state: Negotiation): string | null {
  const step = undoableStep(state);
  return step ? STEP_WORDS[step.name] : null;
}

/** What the history says of the step that an undo would take back, if it changed a message. */
export function revisionToUndo(state: Negotiation): string | undefined {
  const step = undoableStep(state);
  return step?.name === "revise" ? toArray(state.changes)[toArray(step.before.changes).length]?.what : undefined;
}
