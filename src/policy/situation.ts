import type { Rule } from "../conduct/rule.ts";
import type { Watch } from "../conduct/watch.ts";
import type { Mandate } from "../deal/mandate.ts";
import type { Role, Terms } from "../deal/terms.ts";
import type { Table } from "../record/table.ts";
import type { PublicAct } from "../record/turn.ts";

/** What a guarded agent's messages are judged against. */
export interface Situation {
  readonly role: Role;
  readonly mandate: Mandate;
  readonly table: Table;
  readonly watch: Watch;
  /** The terms that the user has said no to. */
  readonly declined: readonly Terms[];
  /** Terms that the user said yes to before the agent did. A ledger has none: a yes there is itself the acceptance. */
  readonly approved?: Terms;
  /** What is unsure about the other side's position. Nothing can be accepted meanwhile. */
  readonly questions?: readonly string[];
  readonly rules?: readonly Rule[];
  /** Where given, the only acts allowed. */
  readonly acts?: readonly PublicAct[];
}

/** Why a message may not leave, in words that the agent can act on. `rule` names a conduct rule, or is `unclear`, `booking` or `unrecorded`. */
export interface Objection {
  readonly rule: string;
  readonly why: string;
}
