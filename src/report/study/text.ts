// A study's figures for a terminal, and as JSON.
import { alignedFigures } from "../../base/columns.ts";
import type { GameCounts } from "../../metrics/counts.ts";
import type { Estimate } from "../../metrics/statistics.ts";
import { formatEstimate } from "../format.ts";
import { entrantsByCondition, labelWithCondition } from "./entrant.ts";
import { comparisonsGrid, countsInWords, type Grid, leaderboardGrid, omissionsOf } from "./grid.ts";
import type { Results } from "./results.ts";

const MAX_COMPARISONS_PRINTED = 12;

/** The comparisons, where the study has conditions or asks for some, and then the leaderboard. */
export function tablesText(results: Results): string {
  const { study, conditions, contrasts, entrants } = results;
  const omitted = omissionsOf(results, MAX_COMPARISONS_PRINTED);
  const leadsWithComparisons = contrasts.length > 0 && (conditions.length > 0 || study.analysis.compare);
  const comparisons = leadsWithComparisons
    ? [gridText(comparisonsGrid(results, MAX_COMPARISONS_PRINTED), Infinity), omitted.comparisons]
    : [];
  const leaderboard = leaderboardGrid(results);
  // Only the first figure has its interval, or the lines would be twice as long.
  const standings = entrants.length > 0 ? [gridText(leaderboard, leaderboard.nameColumns), omitted.leaderboard] : [];
  return [...comparisons, ...standings].filter(Boolean).join("\n\n");
}

function gridText({ headings, nameColumns, rows }: Grid, lastDetailed: number): string {
  const lines = [
    headings,
    ...rows.map((cells) =>
      cells.map(({ text, detail }, at) => (detail && at <= lastDetailed ? `${text} (${detail})` : text)),
    ),
  ];
  const widths = headings.map((_, at) =>
    at < nameColumns ? Math.max(...lines.map((line) => line[at]?.length ?? 0)) : 0,
  );
  return alignedFigures(lines.map((line) => line.map((text, at) => text.padEnd(widths[at] ?? 0))));
}

/** Every metric that applies to each row of the leaderboard, with its interval and count. */
export function metricsText(results: Results): string {
  const blocks = results.entrants.map((entrant) => {
    const rows = [...entrant.estimates].map(([{ name, unit }, estimate]) => [
      `  ${name}`,
      formatEstimate(unit, estimate),
      `n = ${estimate.n}`,
    ]);
    const counts = countsInWords(results, [entrant.counts], [...entrant.estimates.keys()]);
    return `${labelWithCondition(entrant)} (${counts})\n${alignedFigures(rows)}`;
  });
  return blocks.join("\n\n");
}

export interface Standing {
  readonly agent: string;
  readonly role?: string;
  readonly condition?: string;
  readonly counts: GameCounts;
  readonly metrics: Readonly<Record<string, Estimate>>;
}

/** One entry for each agent in each condition, best first, and then for each role where the tables split them. */
export function standingsOf({ board, agents, conditions, entrants, headline: [primary] }: Results): Standing[] {
  const whole =
    conditions.length === 0
      ? agents
      : entrantsByCondition(
          board,
          agents.map(({ slice }) => slice),
          conditions,
          primary,
        );
  const byRole = entrants.filter(({ slice }) => slice.role !== undefined);
  return [...whole, ...byRole].map(({ slice: { agent, role, condition }, counts, estimates }) => ({
    agent,
    role,
    condition,
    counts,
    metrics: Object.fromEntries([...estimates].map(([{ name }, estimate]) => [name, estimate])),
  }));
}
