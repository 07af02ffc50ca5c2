import type { Verdict } from "../conduct/verdict.ts";
import type { Terms } from "../deal/terms.ts";
import { applyTurn } from "../record/apply-turn.ts";
import type { Reading } from "../record/reading.ts";
import type { Table } from "../record/table.ts";
import type { PublicAct, Turn } from "../record/turn.ts";
import type { Circumstances, MoveCircumstances } from "./circumstances.ts";

/** Why a message may not leave, said to whoever wrote it. `rule` names a conduct rule, or is `unclear`, `booking` or `unrecorded`. */
export interface Objection {
  readonly rule: string;
  readonly why: string;
}

/** A turn that has yet to leave, with what it would commit its speaker to. */
export interface Proposal {
  readonly turn: Turn;
  /** The act as the table takes it: a yes that changes a term is an offer. */
  readonly act: PublicAct;
  /** Each set of terms that it offers or accepts, with whatever they inherit. Empty if it commits to nothing. */
  readonly choices: readonly Terms[];
  /** The terms accepted one at a time, this turn's included. They become part of any deal. */
  readonly settled: Terms;
}

/** A proposal whose words have been read. */
export interface ReadProposal extends Proposal {
  /** The move came as data. Otherwise it was read from the words. */
  readonly isStated: boolean;
  /** What the words alone say. Missing for a message to the user. */
  readonly reading?: Reading;
  /** What the conduct rules make of it. */
  readonly verdict: Verdict;
}

/** It looks at the move alone, so no reading of words can weaken it. */
export interface MoveConstraint {
  readonly name: string;
  /** `form`: without it there is no valid move. `mandate`: the move is valid, and the party may not make it. */
  readonly kind: "form" | "mandate";
  readonly check: (proposal: Proposal, circumstances: MoveCircumstances) => readonly Objection[];
}

/** It rests on a reading of English, and so has a miss rate. */
export interface WordsConstraint {
  readonly name: string;
  readonly kind: "words";
  readonly check: (proposal: ReadProposal, circumstances: Circumstances) => readonly Objection[];
}

export type Constraint = MoveConstraint | WordsConstraint;

/** An objection, with the constraint that raised it. */
export interface RaisedObjection extends Objection {
  readonly by: Constraint;
}

export function proposalOf(table: Table, turn: Turn): Proposal {
  if (turn.to !== undefined) return { turn, act: "say", choices: [], settled: table.settled };
  // After the end the table takes nothing, so the terms are those that the move would have had before it.
  const { turns, settled } = applyTurn(table.end ? { ...table, end: null } : table, turn);
  const { act = "say", offer, packages = [] } = turns?.last ?? {};
  return { turn, act, choices: offer ? [offer, ...packages] : [], settled };
}

/** Each deal that a proposal could lead to. */
export function dealsOf({ choices, settled }: Proposal): Terms[] {
  return choices.map((choice) => ({ ...settled, ...choice }));
}
