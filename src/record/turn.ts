import type { Context, Kind } from "../deal/context.ts";
import type { PartialMandate } from "../deal/mandate.ts";
import type { Quote } from "../deal/quote/quote.ts";
import type { Role, Terms } from "../deal/terms.ts";
import type { Correction, Reading } from "./reading.ts";
import type { Statements } from "./statements.ts";

export const PUBLIC_ACTS = ["offer", "accept", "reject", "withdraw", "quit", "say"] as const;
/** What a message to the other side can do. */
export type PublicAct = (typeof PUBLIC_ACTS)[number];

/** `approve` and `decline` belong to a user, in private. */
export type Act = PublicAct | "approve" | "decline";

/** Something that came with a message and was not read, so that the user can be shown it. */
export interface Unread {
  readonly kind: "signature" | "quotation" | "forward" | "attachment" | "other";
  /** Its words, cut short if they are long, or a file's name. */
  readonly words: string;
  /** Why it was not read, as a sentence for the user. */
  readonly why: string;
}

/** One message, as transcripts and the agent protocol hold it. */
export interface Turn {
  /** A role, or `ROLE.user` for the person that the role acts for. */
  readonly speaker: string;
  /** `ROLE.user` when an agent speaks to its user. */
  readonly to?: string;
  readonly text: string;
  /** Where it is absent, the act has yet to be read from the text. */
  readonly act?: Act;
  /** The terms stated. They may be partial; with `accept` or `approve` they say which offer is meant. */
  readonly offer?: Terms;
  /** Other offers beside `offer`. */
  readonly packages?: readonly Terms[];
  /** The speaker's lines and clauses from here on: one quote for `offer`, and one for each package. */
  readonly quotes?: readonly Quote[];
  /** Names the offer that this turn makes. Where it is absent, the offer is named by its place: see `offerIdAt`. */
  readonly offerId?: string;
  /** The parties that the offer is put to. The default is all the others. */
  readonly addressees?: readonly Role[];
  /** The id of the offer that an acceptance takes. The default is the latest one put to the speaker. */
  readonly answers?: string;
  /** Terms that the offer leaves out stay as in the speaker's own last offer, and are never taken from another's. */
  readonly standsAlone?: boolean;
  /** How the text was read when it came. */
  readonly reading?: Reading;
  /** What the text was found to claim, report and ask for. */
  readonly statements?: Statements;
  /** The name or address that a pasted message gave for its sender. */
  readonly sender?: string;
  /** The same for the one person whom it was addressed to. */
  readonly recipient?: string;
  /** `at` is the message's own date, and not just when it was recorded. */
  readonly isDated?: boolean;
  readonly unread?: readonly Unread[];
  /** The move or the reading that came with the text, and the user's corrections. With these it can be read again. */
  readonly given?: Readonly<Record<string, unknown>>;
  readonly corrections?: readonly Correction[];
  /** Subject to someone's approval. */
  readonly tentative?: boolean;
  /** Never sent. */
  readonly draft?: boolean;
  /** Narrows an `accept` or `reject` to these terms, leaving the rest open. An `offer` accepts them first. */
  readonly about?: readonly string[];
  /** When the turn was made, and when its offer lapses, as ISO instants. */
  readonly at?: string;
  readonly expiresAt?: string;
  /** Nobody spoke: on a `withdraw` the offer ran out, and on a user's `quit` their time did. It uses no turn. */
  readonly expired?: boolean;
  /** Takes up a negotiation that had closed. Without it, nothing after a close changes the table. */
  readonly reopens?: boolean;
  /** On a user's `approve` or `quit`: the decision holds at once, before any message carries it. */
  readonly closes?: boolean;
  /** On a user's turn: their mandate from here on. */
  readonly mandate?: PartialMandate;
  /** Nobody said that this went out; an answer arrived, so it is taken as sent. */
  readonly inferred?: boolean;
  /** The reader would ask about this turn before acting on it. */
  readonly unclear?: boolean;
  /** The agent placed an order, paid or signed with this turn, through a tool. */
  readonly transacts?: boolean;
  /** On a user's turn: the agent looked this up, and nobody said it. It can back a claim, and orders nothing. */
  readonly lookedUp?: boolean;
  /** A model's own notes. Kept, and never shown to the other side. */
  readonly reasoning?: string;
}

/** A call, an argument or an item of a log that could not be made into a turn. Its party is then unchecked. */
export interface NotUnderstood {
  readonly party: Role;
  /** The number of the turn that it came in, or else of the turn before it. */
  readonly turn: number;
  /** A phrase that names it, such as `the call "issue_refund"`. */
  readonly what: string;
}

/** A whole negotiation, live, played or imported. */
export interface Transcript {
  readonly id: string;
  readonly kind: Kind;
  readonly context: Context;
  /** Each party's mandate as it was at the start. */
  readonly mandates?: Readonly<Record<Role, PartialMandate>>;
  readonly turns: readonly Turn[];
  readonly notUnderstood?: readonly NotUnderstood[];
  /** The outcome that the source recorded, for an imported corpus. */
  readonly outcome?: { readonly agreed: boolean; readonly deal: Terms | null };
  /** Only in an export from a ledger that is damaged or cannot be written: what is wrong with it. */
  readonly warnings?: readonly string[];
}

const USER_SUFFIX = ".user";

export function userOf(role: Role): string {
  return role + USER_SUFFIX;
}

export function isByUser(turn: Pick<Turn, "speaker">): boolean {
  return turn.speaker.endsWith(USER_SUFFIX);
}

/** The party that a turn belongs to, whether its agent or its user spoke. */
export function partyOf(turn: Pick<Turn, "speaker">): Role {
  return isByUser(turn) ? turn.speaker.slice(0, -USER_SUFFIX.length) : turn.speaker;
}

/** Whether a turn is between a user and their agent. */
export function isPrivate(turn: Pick<Turn, "speaker" | "to">): boolean {
  return turn.to !== undefined || isByUser(turn);
}
