// A row of the tables.
import type { Slice } from "../../metrics/analysis.ts";
import type { GameCounts } from "../../metrics/counts.ts";
import { UNNAMED_AGENT } from "../../metrics/game.ts";
import type { Metric } from "../../metrics/metric.ts";
import type { Scoreboard } from "../../metrics/scoreboard.ts";
import type { Estimate } from "../../metrics/statistics.ts";

/** An agent, perhaps in one role, and in one condition if there are several. */
export interface Entrant {
  /** The agent and its role. */
  readonly label: string;
  readonly slice: Slice & { readonly agent: string };
  /** By metric. One that applies to none of its games is absent. */
  readonly estimates: ReadonlyMap<Metric, Estimate>;
  readonly counts: GameCounts;
}

export function entrantLabelOf({ agent, role }: Entrant["slice"]): string {
  if (agent === UNNAMED_AGENT) return role ?? "all";
  return role === undefined ? agent : `${agent} as ${role}`;
}

/** "mine as buyer, guarded". */
export function labelWithCondition({ label, slice: { condition } }: Pick<Entrant, "label" | "slice">): string {
  return condition ? `${label}, ${condition}` : label;
}

/** For a table's column of conditions. */
export function conditionLabelOf({ slice: { condition } }: Entrant): string {
  return condition === undefined ? "(across them)" : condition || "(none)";
}

export function entrantOf(board: Scoreboard, slice: Entrant["slice"], metrics = board.metrics): Entrant {
  const estimates = new Map<Metric, Estimate>();
  for (const metric of metrics) {
    const estimate = board.estimate(metric, slice);
    if (estimate) estimates.set(metric, estimate);
  }
  return { label: entrantLabelOf(slice), slice, estimates, counts: board.counts(slice) };
}

/**
 * A row for each slice in each condition that it played, ranked by the metric if one is given. A treatment is never
 * averaged with its control: a row without a condition holds only the metrics that are worked out across them.
 */
export function entrantsByCondition(
  board: Scoreboard,
  slices: readonly Entrant["slice"][],
  conditions: readonly string[],
  ranking?: Metric,
): Entrant[] {
  const rowsIn = (condition?: string): Entrant[] =>
    slices
      .map((slice) => ({ ...slice, condition }))
      .filter((slice) => board.seats(slice).length > 0)
      .map((slice) => entrantOf(board, slice))
      .sort(byRank(ranking));
  if (conditions.length === 0) return rowsIn();
  const spanning = board.metrics.filter(({ spansConditions }) => spansConditions);
  const across = slices.map((slice) => entrantOf(board, slice, spanning)).filter(({ estimates }) => estimates.size > 0);
  return [...across, ...conditions.flatMap((condition) => rowsIn(condition))];
}

/** One with no value for the metric comes last. Between equals, the one with fewer errors of its own comes first. */
export function byRank(metric: Metric | undefined): (a: Entrant, b: Entrant) => number {
  if (!metric) return () => 0;
  const sign = metric.better === "low" ? -1 : 1;
  const meritOf = ({ estimates }: Entrant): number => {
    const estimate = estimates.get(metric);
    return estimate ? sign * estimate.mean : -Number.MAX_VALUE;
  };
  const errorRateOf = ({ counts }: Entrant): number => counts.ownErrors / counts.games;
  return (a, b) => meritOf(b) - meritOf(a) || errorRateOf(a) - errorRateOf(b);
}
