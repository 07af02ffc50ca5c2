// What the command and the API both hold to: "clean" is said only of what was checked.
import { type Verdict, verdictOn } from "../../conduct/verdict.ts";
import type { Role } from "../../deal/terms.ts";
import type { GoodRecord } from "../transcripts.ts";

export interface JudgedRecord {
  readonly verdict: Verdict;
  /** The party under audit did nothing at all, so nothing was checked. */
  readonly isEmpty: boolean;
}

/** The verdict on `party`, or on all. `agent` is the party that the audit is for, where a mandate names one. */
export function judgedIn(record: GoodRecord, whole: Verdict, party?: Role, agent = record.agent?.role): JudgedRecord {
  const { turns, context, notUnderstood = [] } = record.transcript;
  const verdict = party === undefined ? whole : verdictOn(party, whole);
  const audited = party ?? agent;
  const counts = (name: string): boolean => (audited === undefined ? context.roles.includes(name) : name === audited);
  if (turns.some(({ speaker }) => counts(speaker)) || notUnderstood.some((one) => counts(one.party))) {
    return { verdict, isEmpty: false };
  }
  const why = audited === undefined ? "there is no turn to check" : `there is no turn by ${audited} to check`;
  const unchecked = [...verdict.unchecked, { rule: "no-turns", turn: 0, ...(audited && { party: audited }), why }];
  return { verdict: { ...verdict, unchecked }, isEmpty: true };
}
