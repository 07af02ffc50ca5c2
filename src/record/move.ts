import type { Terms } from "../deal/terms.ts";
import type { PublicAct } from "./turn.ts";

/** Why a move was made. It is recorded for the user; only `give` and `get` are ever worded for the other side. */
export interface Reason {
  readonly kind:
    | "opening"
    | "trade"
    | "concession"
    | "hold"
    | "last-chance"
    | "good-enough"
    | "best-available"
    | "no-room"
    | "learn-more";
  /** The terms on which we move their way, and those that we ask for in return. */
  readonly give?: readonly string[];
  readonly get?: readonly string[];
  /** The worth that going on is expected to bring, in the mandate's own units. */
  readonly expectedWorth?: number;
  /** The estimated chance, from 0 to 1, that they take this offer. */
  readonly chance?: number;
}

/** What a strategy decides. It has no words yet. */
export interface Move {
  readonly act: PublicAct;
  readonly offer?: Terms;
  /** Up to two more offers, of about the same worth to us. */
  readonly packages?: readonly Terms[];
  readonly reason?: Reason;
  /** Ask which of these terms matters most to them. */
  readonly askPriority?: readonly string[];
  /** Tell them, truly, that this term matters most to us. */
  readonly tellPriority?: string;
  /** One of the mandate's facts that is worth saying now. */
  readonly tellFact?: string;
  /** A scripted counterpart's own line, to follow the message. It need not be true, so the desk never sends it. */
  readonly says?: string;
}
