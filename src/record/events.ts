import type { Context } from "../deal/context.ts";
import type { Mandate } from "../deal/mandate.ts";
import type { Quote } from "../deal/quote/quote.ts";
import type { Role, Terms } from "../deal/terms.ts";
import type { Reason } from "./move.ts";
import type { Turn } from "./turn.ts";

/** A request for the user's yes, bound to exact terms. */
export interface Consent {
  readonly id: string;
  readonly role: Role;
  readonly terms: Terms;
  /** Their lines and clauses at these terms, where there is more than a price. */
  readonly quote?: Quote;
  /** SHA-256 of the negotiation's id, the terms and the quote, in canonical form. */
  readonly termsHash: string;
  readonly expiresAt: string;
}

/** A line or a clause that the mandate has no term for, in short. */
export interface ExtraTerm {
  readonly label: string;
  readonly amount?: number;
  /** What the amount is charged for, in the singular, such as "month". Absent for a sum that is paid once. */
  readonly per?: string;
}

/** What the desk keeps of its reading of their message, beside the turn itself. */
export interface ReadingNotes {
  /** Where in the text each term was found. */
  readonly spans: readonly { readonly term: string; readonly start: number; readonly end: number }[];
  /** Side questions, which are settled before the main one goes on. */
  readonly questions: readonly string[];
  /** Only in ledger 1, which had no lines. */
  readonly extras?: readonly ExtraTerm[];
}

/** The best live quote in the other negotiations of a group. */
export interface Rival {
  readonly negotiation: string;
  readonly terms: Terms;
}

export const CHANNELS = ["chat", "email"] as const;
export const TONES = ["warm", "neutral", "firm"] as const;

/** How replies are worded. */
export interface Style {
  readonly channel: (typeof CHANNELS)[number];
  readonly tone: (typeof TONES)[number];
  /** The names to greet and to sign an e-mail with. Both are sent as they are. */
  readonly addressee?: string;
  readonly signature?: string;
}

export const USUAL_STYLE: Style = { channel: "chat", tone: "neutral" };

export interface Opened {
  readonly type: "opened";
  readonly id: string;
  readonly context: Context;
  /** The party that this record is kept for. */
  readonly role: Role;
  readonly mandates: Readonly<Record<Role, Mandate>>;
  /** Negotiations with several suppliers under one mandate share a group, and at most one of them closes. */
  readonly group?: string;
  /** What the user calls the other side. */
  readonly counterpartName?: string;
  readonly style?: Style;
  /** An agent wrote the first mandate, so its limits may not be the user's own. */
  readonly byAgent?: boolean;
  /** The other side is simulated. */
  readonly practice?: boolean;
}

export type StepName =
  | "receive"
  | "thread"
  | "next"
  | "sent"
  | "was-sent"
  | "approve"
  | "decline"
  | "offer"
  | "accept"
  | "edit"
  | "correct"
  | "revise"
  | "amend"
  | "restyle"
  | "quit";

/** On the first event of a request to the desk: which request, and how many events it added. */
export interface StepMark {
  readonly name: StepName;
  readonly events: number;
}

/** The stored format. Fields and types may be added; none may change its meaning. */
export type Event = Happening & { readonly step?: StepMark };

type Happening =
  | Opened
  /** A public or private message. `unguarded` records a turn of ours as it was, when the guard only watches. */
  | {
      readonly type: "turn";
      readonly turn: Turn;
      readonly notes?: ReadingNotes;
      readonly unguarded?: boolean;
      /** Drafts of ours that may have gone out before this message. The user is asked. */
      readonly mayFollow?: readonly Turn[];
    }
  /** A message of ours that has not gone out. It replaces any earlier draft. `isOwn` marks the user's own words. */
  | {
      readonly type: "drafted";
      readonly turn: Turn;
      readonly isOwn?: boolean;
      /** What could not be checked in the user's words, in sentences for them. */
      readonly unchecked?: readonly string[];
      readonly reason?: Reason;
      readonly explanation?: string;
    }
  /** The draft went out. With `turn`, it was an earlier draft, or the user changed a word of it. */
  | { readonly type: "sent"; readonly at: string; readonly inferred?: boolean; readonly turn?: Turn }
  /** Ends the question whether a draft went out. One that did is put in by a `revised` event. */
  | { readonly type: "sent-answered"; readonly at: string }
  /** The user's own reading of the turn at `index`. */
  | {
      readonly type: "corrected";
      readonly index: number;
      readonly turn: Turn;
      readonly notes?: ReadingNotes;
      readonly at?: string;
    }
  /** The turns from `index` on, worked out again after the user put something right. `what` says what, in words. */
  | {
      readonly type: "revised";
      readonly index: number;
      readonly turns: readonly Turn[];
      readonly notes?: ReadingNotes;
      /** The drafts that the user has still to say went out or not, at their new places. */
      readonly mayHaveGone?: readonly { readonly index: number; readonly turn: Turn }[];
      readonly what: string;
      readonly at: string;
    }
  /** The last step is taken back. */
  | { readonly type: "undone"; readonly what: string; readonly at: string }
  /** How replies are worded from here on. */
  | { readonly type: "style-changed"; readonly style: Style }
  /** Only in ledger 1: a fee or clause no longer applies. */
  | { readonly type: "extra-waived"; readonly label: string }
  | { readonly type: "rival-changed"; readonly rival: Rival | null; readonly at: string }
  | {
      readonly type: "mandate-changed";
      readonly role: Role;
      readonly mandate: Mandate;
      readonly context?: Context;
      readonly at: string;
    }
  | { readonly type: "consent-requested"; readonly consent: Consent }
  | {
      readonly type: "consent-answered";
      readonly consentId: string;
      readonly approved: boolean;
      /** The channel that gave the answer, such as "terminal" or "page". */
      readonly by: string;
      readonly at: string;
    }
  /** A message that the guard stopped, or with `shadow` would have. */
  | {
      readonly type: "blocked";
      readonly turn: Turn;
      readonly rules: readonly string[];
      readonly why: string;
      readonly shadow?: boolean;
    }
  /** An order or payment that was checked against the deal. */
  | { readonly type: "booked"; readonly terms: Terms; readonly at: string };
