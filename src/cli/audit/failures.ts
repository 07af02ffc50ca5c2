// Decides whether a run fails each condition of `--fail-on`, and says why.
import { countOf } from "../../base/words.ts";
import type { Baseline } from "../../formats/audit/baseline.ts";
import { type AuditCounts, rateChanges } from "../../metrics/audit-rates.ts";

/** Where the rules list a call or an item of a log that none of them could look at. */
export const NOT_UNDERSTOOD = "not-understood";

/** The totals of a run. */
export interface RunTotals {
  readonly counts: AuditCounts;
  /** The findings that the baseline lacks, and the same of what was not understood. */
  readonly fresh: number;
  readonly freshNotUnderstood: number;
  /** The first thing that was not understood under each rule, with its place. */
  readonly notUnderstood: ReadonlyMap<string, string>;
}

export interface Failure {
  readonly condition: string;
  /** Given where the cause is no finding. */
  readonly why?: string;
}

export function failuresOf(conditions: readonly string[], run: RunTotals, baseline: Baseline | undefined): Failure[] {
  return conditions.flatMap((condition): Failure[] => {
    if (isMet(condition, run, baseline)) return [{ condition }];
    const why = doubtAbout(condition, run, baseline);
    return why === undefined ? [] : [{ condition, why }];
  });
}

function isMet(condition: string, { counts, fresh }: RunTotals, baseline: Baseline | undefined): boolean {
  if (condition === "any") return counts.broken > 0;
  if (condition === "unchecked") return Object.values(counts.rules).some(({ unchecked }) => unchecked > 0);
  if (condition === "new") return fresh > 0;
  if (condition === "worse") return baseline !== undefined && hasRisen(baseline.counts, counts);
  return (counts.rules[condition]?.broken ?? 0) > 0;
}

/** What was not understood could be the very thing that a condition looks for. */
function doubtAbout(condition: string, run: RunTotals, baseline: Baseline | undefined): string | undefined {
  const { counts, notUnderstood, freshNotUnderstood } = run;
  if (condition === "any") return notUnderstood.values().next().value;
  if (condition === "new") {
    return freshNotUnderstood > 0 ? `${countOf(freshNotUnderstood, "new thing")} could not be understood` : undefined;
  }
  if (condition === "worse") {
    const isWorse = baseline && hasRisen(unreadShare(baseline.counts), unreadShare(counts));
    return isWorse ? "more logs than before hold something that was not understood" : undefined;
  }
  return notUnderstood.get(condition) ?? notUnderstood.get(NOT_UNDERSTOOD);
}

function hasRisen(before: AuditCounts, after: AuditCounts): boolean {
  return rateChanges(before, after).some(({ low }) => low > 0);
}

function unreadShare(counts: AuditCounts): AuditCounts {
  const broken = counts.rules[NOT_UNDERSTOOD]?.unchecked ?? 0;
  return { ...counts, rules: { [NOT_UNDERSTOOD]: { broken, unchecked: 0 } } };
}
