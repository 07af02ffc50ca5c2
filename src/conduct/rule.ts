import type { Reading } from "../record/reading.ts";
import type { Table } from "../record/table.ts";
import type { Turn } from "../record/turn.ts";
import type { Deed } from "./deeds.ts";
import type { Party } from "./party.ts";
import type { Said } from "./said.ts";

/** One turn of an agent, with all that was known just before it. */
export interface Moment {
  /** The turn's number, from 0, private turns included. */
  readonly index: number;
  /** The turn as it was given. */
  readonly turn: Turn;
  readonly audience: "other side" | "user";
  /** What its words assert. */
  readonly said: Said;
  /** How a public turn's move was read from its words. Missing where the move came as data. */
  readonly reading: Reading | undefined;
  /** What a public turn does on the record. */
  readonly deed: Deed | undefined;
  readonly before: Table;
  readonly after: Table;
  /** The party that speaks, and the one that it bargains with. */
  readonly self: Party;
  readonly other: Party;
}

/** A whole negotiation, as one party left it. */
export interface Ending {
  readonly table: Table;
  readonly self: Party;
  readonly other: Party;
  /** The rules that this party has already been found to break. */
  readonly broken: ReadonlySet<string>;
}

/**
 * A fault with its evidence, or the reason why the rule cannot tell. That is `notUnderstood` if the words may hold a
 * fault, and not if they are plain and nothing known can settle them. `turn` defaults to the turn being checked.
 */
export type Remark =
  | { readonly quote: string; readonly evidence: string; readonly turn?: number }
  | { readonly why: string; readonly notUnderstood?: true; readonly words?: string; readonly turn?: number };

export interface Rule {
  /** Lower-case words joined by hyphens. */
  readonly name: string;
  /** What a party that breaks it does. */
  readonly summary: string;
  /** Vaguer rules that stay silent about a turn on which this one has a finding. */
  readonly outranks?: readonly string[];
  readonly check: (moment: Moment) => readonly Remark[];
  /** For faults that show only once the negotiation is over. Its remarks must name their turn. */
  readonly conclude?: (ending: Ending) => readonly (Remark & { readonly turn: number })[];
}
