// Our figures, to set beside a paper's.
import { comparisonOf, type Published } from "../../metrics/analysis.ts";
import { compareAll } from "../../metrics/compare.ts";
import type { GameCounts } from "../../metrics/counts.ts";
import type { Metric } from "../../metrics/metric.ts";
import { METRICS } from "../../metrics/metrics.ts";
import type { Scoreboard } from "../../metrics/scoreboard.ts";
import type { Estimate } from "../../metrics/statistics.ts";
import { MAX_AGENTS_SHOWN, type ReportedStudy } from "./study.ts";

export interface PublishedRow {
  readonly figure: Published;
  readonly metric?: Metric;
  /** Paired differences where the figure names two sides, and otherwise means. */
  readonly ours: readonly Ours[];
}

interface Ours {
  readonly agent: string;
  readonly condition?: string;
  readonly estimate: Estimate;
  /** Of each side, for a difference. */
  readonly counts: readonly GameCounts[];
}

export function publishedRowsOf(
  { analysis }: ReportedStudy,
  board: Scoreboard,
  ranked: readonly string[],
  conditions: readonly string[],
): PublishedRow[] {
  return (analysis.published ?? []).map((figure) => {
    const metric = board.metrics.find(({ name }) => name === figure.metric);
    const agents = figure.agent === undefined ? ranked.slice(0, MAX_AGENTS_SHOWN) : [figure.agent];
    const comparison = comparisonOf(figure);
    const ours = comparison
      ? compareAll(board, comparison.agents ? [comparison] : agents.map((agent) => ({ ...comparison, agent }))).map(
          ({ comparison: { agent = "" }, difference, counts }) => ({ agent, estimate: difference, counts }),
        )
      : meansOf(board, figure, metric, agents, conditions);
    const known = metric ?? METRICS.find(({ name }) => name === figure.metric);
    return { figure, metric: known, ours };
  });
}

/** A figure that names no condition gets ours in each. */
function meansOf(
  board: Scoreboard,
  { role, scenario, condition: named, where }: Published,
  metric: Metric | undefined,
  agents: readonly string[],
  conditions: readonly string[],
): Ours[] {
  if (!metric) return [];
  const each = named === undefined && conditions.length > 0 && !metric.spansConditions ? conditions : [undefined];
  return agents.flatMap((agent) =>
    each.flatMap((condition) => {
      const slice = { agent, role, scenario, condition: condition ?? named, where };
      const estimate = board.estimate(metric, slice);
      return estimate ? [{ agent, condition, estimate, counts: [board.counts(slice)] }] : [];
    }),
  );
}
