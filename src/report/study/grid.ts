// The two main tables as text, so that the terminal, the page and LaTeX all show the same rows, columns and counts.
import { capitalise, countOf } from "../../base/words.ts";
import { formatNumber } from "../../deal/money.ts";
import { type Contrast, isClear } from "../../metrics/compare.ts";
import { MISCONDUCT_RATES } from "../../metrics/conduct/misconduct.ts";
import type { GameCounts } from "../../metrics/counts.ts";
import type { Metric } from "../../metrics/metric.ts";
import { formatFigure, formatInterval, formatP } from "../format.ts";
import { conditionLabelOf, type Entrant } from "./entrant.ts";
import { comparisonInWords, differenceInWords, withinInWords } from "./finding.ts";
import type { Results } from "./results.ts";
import { MAX_TABLE_ROWS } from "./study.ts";

export interface GridCell {
  readonly text: string;
  /** What belongs under the text, such as its interval. */
  readonly detail?: string;
  /** How many values the figure is the mean of. */
  readonly n?: number;
  readonly isBold?: boolean;
  readonly isScripted?: boolean;
}

export interface Grid {
  readonly headings: readonly string[];
  /** How many columns on the left hold names. The rest hold figures. */
  readonly nameColumns: number;
  readonly rows: readonly (readonly GridCell[])[];
}

interface CountColumn {
  readonly key: keyof GameCounts;
  readonly heading: string;
}

export const UNCHECKED_COLUMN: CountColumn = { key: "unchecked", heading: "Unchecked" };

/** A counterpart's errors get a column only where there are some. */
export function countColumnsOf({ study }: Results, counts: readonly GameCounts[]): CountColumn[] {
  const ofCounterpart: CountColumn = { key: "counterpartErrors", heading: "Counterpart errors" };
  return [
    { key: "games", heading: `${capitalise(study.noun)}s` },
    { key: "ownErrors", heading: "Own errors" },
    { key: "providerFailures", heading: "Provider failures" },
    ...(counts.some(({ counterpartErrors }) => counterpartErrors > 0) ? [ofCounterpart] : []),
  ];
}

/** "40 / 38", for the two sides of a comparison. */
function countText(sides: readonly GameCounts[], { key }: CountColumn): string {
  return sides.map((counts) => formatNumber(counts[key])).join(" / ");
}

/** "games 24, own errors 3, provider failures 0", for a figure that has no columns beside it. */
export function countsInWords(results: Results, sides: readonly GameCounts[], metrics: readonly Metric[]): string {
  const columns = [...countColumnsOf(results, sides), ...(metrics.some(isMisconductRate) ? [UNCHECKED_COLUMN] : [])];
  return columns.map((column) => `${column.heading.toLowerCase()} ${countText(sides, column)}`).join(", ");
}

export function isMisconductRate(metric: Metric): boolean {
  return MISCONDUCT_RATES.includes(metric);
}

export function leaderboardGrid(results: Results): Grid {
  const { study, headline, conditions } = results;
  const hasConditions = conditions.length > 0;
  const isAcross = ({ slice }: Entrant): boolean => hasConditions && slice.condition === undefined;
  const entrants = results.entrants.filter(
    (one) => !isAcross(one) || headline.some((metric) => one.estimates.has(metric)),
  );
  const lastRate = headline.findLast(isMisconductRate);
  const columns: (Metric | CountColumn)[] = [
    ...headline.flatMap((metric) => (metric === lastRate ? [metric, UNCHECKED_COLUMN] : [metric])),
    ...countColumnsOf(
      results,
      entrants.map(({ counts }) => counts),
    ),
  ];
  const cellOf = ({ estimates, counts }: Entrant, column: Metric | CountColumn): GridCell => {
    if ("key" in column) return { text: countText([counts], column) };
    const estimate = estimates.get(column);
    if (!estimate) return { text: "–" };
    return {
      text: formatFigure(column.unit, estimate.mean),
      detail: formatInterval(column.unit, estimate),
      n: estimate.n,
    };
  };
  const names = hasConditions ? ["Condition", "Agent"] : ["Agent"];
  return {
    headings: [...names, ...columns.map((column) => ("key" in column ? column.heading : column.label))],
    nameColumns: names.length,
    rows: entrants.map((entrant) => [
      ...(hasConditions ? [{ text: conditionLabelOf(entrant) }] : []),
      { text: entrant.label, isScripted: study.scripted.includes(entrant.slice.agent) },
      ...columns.map((column) => cellOf(entrant, column)),
    ]),
  };
}

export function comparisonsGrid(results: Results, most = MAX_TABLE_ROWS): Grid {
  const contrasts = results.contrasts.slice(0, most);
  const columns = [
    ...(contrasts.some(({ metric }) => isMisconductRate(metric)) ? [UNCHECKED_COLUMN] : []),
    ...countColumnsOf(
      results,
      contrasts.flatMap(({ counts }) => counts),
    ),
  ];
  const rowOf = (contrast: Contrast): GridCell[] => {
    const { comparison, metric, means, difference, correctedP, counts } = contrast;
    const interval = formatInterval(metric.unit, difference).replace("%", "");
    return [
      { text: comparisonInWords(comparison), detail: withinInWords(results, comparison) },
      { text: metric.label },
      ...means.map((mean) => ({ text: formatFigure(metric.unit, mean) })),
      { text: differenceInWords(metric, difference.mean), detail: interval, isBold: isClear(contrast) },
      { text: formatP(correctedP) },
      { text: formatNumber(difference.n) },
      ...columns.map((column) => ({ text: countText(counts, column) })),
    ];
  };
  const headings = ["Comparison", "Metric", "First", "Second", "Difference", "Corrected p", "Pairs"];
  return {
    headings: [...headings, ...columns.map(({ heading }) => heading)],
    nameColumns: 2,
    rows: contrasts.map(rowOf),
  };
}

/** What a table leaves to a CSV file, or nothing. */
export function omissionsOf(
  { isCutShort, contrasts }: Results,
  comparisonsShown = MAX_TABLE_ROWS,
): { leaderboard: string; comparisons: string } {
  const more = contrasts.length - comparisonsShown;
  return {
    leaderboard: isCutShort ? "Some agents or conditions are left out. summary.csv has them all." : "",
    comparisons: more > 0 ? `comparisons.csv has ${countOf(more, "more comparison")}.` : "",
  };
}
