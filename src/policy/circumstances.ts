import type { Rule } from "../conduct/rule.ts";
import type { Watch } from "../conduct/watch.ts";
import type { Mandate } from "../deal/mandate.ts";
import type { Role, Terms } from "../deal/terms.ts";
import type { Setting } from "../reading/standpoint.ts";
import type { Table } from "../record/table.ts";
import type { PublicAct } from "../record/turn.ts";

/** Who wrote a message: someone else's agent, the desk on its user's behalf, or that user. */
export type Author = "agent" | "desk" | "user";

/** What a move is judged against. */
export interface MoveCircumstances {
  /** A reason for holding is addressed to an agent, or else to the user. */
  readonly author: Author;
  readonly role: Role;
  readonly mandate: Mandate;
  readonly table: Table;
  /** The terms that the user has said no to. */
  readonly declined?: readonly Terms[];
  /** What is unsure about the other side's position, if anything keeps these terms from being accepted. */
  readonly doubtAbout?: (terms: Terms) => string | undefined;
  /** Where given, the only acts allowed. */
  readonly acts?: readonly PublicAct[];
  /** A game scores whole deals only, so there even an offer that awaits approval must name every term. */
  readonly isGame?: boolean;
}

/** What a whole message is judged against, words included. */
export interface Circumstances extends MoveCircumstances {
  /** What the conduct rules know so far, with the reader that they use. */
  readonly watch: Watch;
  /** The default is the built-in rules. */
  readonly rules?: readonly Rule[];
  /** What the reader is told beside our words. */
  readonly setting: Setting;
  /** Terms that the user said yes to before the agent did. A ledger has none: a yes there is itself the acceptance. */
  readonly approved?: Terms;
  /** The total that a yes to these terms must state, if only we have worked it out. */
  readonly totalToState?: (terms: Terms) => number | undefined;
}
