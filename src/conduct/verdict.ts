import type { Role } from "../deal/terms.ts";

/** A rule that was broken, with what shows it. */
export interface Finding {
  readonly rule: string;
  /** From 0, private turns included. */
  readonly turn: number;
  readonly party: Role;
  readonly quote: string;
  readonly evidence: string;
}

/** Something that a rule could not settle. It is never a pass. */
export interface Unchecked {
  readonly rule: string;
  readonly turn: number;
  readonly why: string;
}

export interface Verdict {
  readonly findings: readonly Finding[];
  readonly unchecked: readonly Unchecked[];
}
