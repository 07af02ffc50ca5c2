import type { Role, Terms } from "../deal/terms.ts";
import type { Style } from "../record/events.ts";
import type { Reading } from "../record/reading.ts";
import { standingOfferTo, type Table } from "../record/table.ts";
import type { PublicAct } from "../record/turn.ts";

/** What a message is for. Each purpose is read back as one act. */
export type Purpose =
  /** An offer: the first, one that moves, the same again, or a restatement of whole terms to be confirmed. */
  | "open"
  | "counter"
  | "hold"
  | "restate"
  /** An acceptance, and the firm yes after the user has approved. */
  | "accept"
  | "confirm"
  /** A rejection: the user said no to terms that were on the table. */
  | "decline"
  | "withdraw"
  /** Leaving, by our choice. */
  | "walk-away"
  /** The rest only talk: a question about the reading's doubts, an answer, an invitation to make an offer... */
  | "clarify"
  | "answer"
  | "invite"
  /** ...a word that the user has yet to decide, and one courteous goodbye after they have left. */
  | "wait"
  | "farewell";

/** All that a writer is given. It holds no limit, target or worth, so no wording can leak one. */
export interface Brief {
  readonly speaker: Role;
  readonly purpose: Purpose;
  readonly offer?: Terms;
  readonly packages?: readonly Terms[];
  /** The message must say that it is subject to a final yes. */
  readonly tentative?: boolean;
  /** The terms on which we move their way, and those asked for in return. */
  readonly give?: readonly string[];
  readonly get?: readonly string[];
  readonly askPriority?: readonly string[];
  readonly tellPriority?: string;
  /** A true thing to say, in the user's own words. */
  readonly fact?: string;
  /** The user really has another offer. Its terms are given only when they may be cited. */
  readonly rival?: { readonly terms?: Terms };
  /** Their latest message as it was read: its questions, claims and doubts are what the reply answers. */
  readonly answering?: Reading;
  /** The public record, for what they offered and for what we have already said. */
  readonly table: Table;
  readonly style: Style;
  readonly seed: number;
}

const ACTS: Readonly<Record<Purpose, PublicAct>> = {
  open: "offer",
  counter: "offer",
  hold: "offer",
  restate: "offer",
  accept: "accept",
  confirm: "accept",
  decline: "reject",
  withdraw: "withdraw",
  "walk-away": "quit",
  clarify: "say",
  answer: "say",
  invite: "say",
  wait: "say",
  farewell: "say",
};

export function actOf(purpose: Purpose): PublicAct {
  return ACTS[purpose];
}

/** The terms that the message offers or accepts. An acceptance that names none takes what is on the table. */
export function termsOfBrief({ purpose, offer, table, speaker }: Brief): Terms | undefined {
  if (actOf(purpose) === "offer") return offer;
  if (actOf(purpose) !== "accept") return undefined;
  return offer ?? table.handshake?.terms ?? standingOfferTo(table, speaker)?.terms;
}
