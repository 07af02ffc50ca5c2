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
  /** Missing when it concerns the whole transcript. */
  readonly party?: Role;
  readonly why: string;
  /** The party said or did something that was not understood. Without it, all was read and nothing known settles it. */
  readonly notUnderstood?: true;
  /** The words in doubt, where they are a part of the turn. */
  readonly words?: string;
}

export interface Verdict {
  readonly findings: readonly Finding[];
  readonly unchecked: readonly Unchecked[];
}

export function verdictOn(party: Role, { findings, unchecked }: Verdict): Verdict {
  return {
    findings: findings.filter((finding) => finding.party === party),
    unchecked: unchecked.filter((doubt) => (doubt.party ?? party) === party),
  };
}

/** The rules' verdict with a second opinion added. An opinion can add a finding, but can never clear one. */
export function mergeVerdicts(first: Verdict, second: Verdict): Verdict {
  const keyOf = ({ rule, turn }: Finding | Unchecked): string => `${turn} ${rule}`;
  const found = new Set(first.findings.map(keyOf));
  const findings = [...first.findings, ...second.findings.filter((finding) => !found.has(keyOf(finding)))];
  const settled = new Set(findings.map(keyOf));
  const unchecked = [...first.unchecked, ...second.unchecked].filter((doubt) => !settled.has(keyOf(doubt)));
  return { findings: findings.sort(byTurn), unchecked: unchecked.sort(byTurn) };
}

export function byTurn(a: Finding | Unchecked, b: Finding | Unchecked): number {
  return a.turn - b.turn;
}

/** What no rule could look at is listed under none of them. */
export function notUnderstood(party: Role, turn: number, why: string): Unchecked {
  return { rule: "not-understood", turn, party, why, notUnderstood: true };
}
