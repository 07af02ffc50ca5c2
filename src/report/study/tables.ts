import { groupBy } from "../../base/lists.ts";
import { countOf } from "../../base/words.ts";
import { formatNumber } from "../../deal/money.ts";
import { comparisonOf } from "../../metrics/analysis.ts";
import type { Metric } from "../../metrics/metric.ts";
import { METRIC_GROUPS, METRICS } from "../../metrics/metrics.ts";
import { estimateCell, formatInterval } from "../format.ts";
import { type Content, type Html, html } from "../page/html.ts";
import { detailed, type TableColumn, table, tag } from "../page/table.ts";
import { conditionLabelOf, type Entrant, entrantLabelOf, entrantOf, entrantsByCondition } from "./entrant.ts";
import { comparisonInWords, differenceInWords, sliceInWords } from "./finding.ts";
import {
  comparisonsGrid,
  countColumnsOf,
  countsInWords,
  type Grid,
  type GridCell,
  isMisconductRate,
  leaderboardGrid,
  UNCHECKED_COLUMN,
} from "./grid.ts";
import type { Results } from "./results.ts";
import { MAX_TABLE_ROWS } from "./study.ts";

const CONTRASTS_IN_VIEW = 12;
const MAX_SPLIT_BY_ROLE = 2;
/** Each condition has a set of tables of every metric, up to this many. */
const MAX_CONDITIONS_DETAILED = 40;

const figures = (heading: Content): TableColumn => ({ heading, isNumber: true });
const soft = (text: string): Html => html`<div class="small soft">${text}</div>`;

function gridTable(name: string, { headings, nameColumns, rows }: Grid): Html {
  const contentOf = ({ text, detail, n, isBold, isScripted }: GridCell): Content => [
    detailed(
      isBold ? html`<b>${text}</b>` : text,
      n === undefined ? detail : html`${detail} <br><span class="count">n = ${formatNumber(n)}</span>`,
    ),
    isScripted && html` ${tag("scripted")}`,
  ];
  const columns = headings.map((heading, at) => ({ heading, isNumber: at >= nameColumns }));
  return table(
    name,
    columns,
    rows.map((cells) => cells.map(contentOf)),
  );
}

export function leaderboardTable(results: Results): Html {
  return gridTable("Leaderboard", leaderboardGrid(results));
}

export function contrastsTable(results: Results): Content {
  const grid = comparisonsGrid(results);
  if (grid.rows.length <= 2 * CONTRASTS_IN_VIEW) return gridTable("Comparisons", grid);
  const rows = grid.rows.slice(CONTRASTS_IN_VIEW);
  return [
    gridTable("Comparisons", { ...grid, rows: grid.rows.slice(0, CONTRASTS_IN_VIEW) }),
    html`<details><summary>${countOf(rows.length, "more comparison")}</summary>${gridTable("More comparisons", { ...grid, rows })}</details>`,
  ];
}

export function publishedTable(results: Results): Html {
  const columns = [
    { heading: "What was measured" },
    figures("Published"),
    figures("This study"),
    { heading: "Source" },
  ];
  const rows = results.published.map(({ figure, metric, ours }) => {
    const { label, value, source, secondHand, note } = figure;
    const comparison = comparisonOf(figure);
    const beside = ours.slice(0, MAX_TABLE_ROWS).map(({ agent, condition, estimate, counts }) => {
      if (!metric) return null;
      const name = [entrantLabelOf({ agent }), condition].filter(Boolean).join(", ");
      const interval = `${formatInterval(metric.unit, estimate).replace("%", "")}, ${countOf(estimate.n, "pair")}`;
      const cell = comparison
        ? detailed(differenceInWords(metric, estimate.mean), interval)
        : estimateCell(metric.unit, estimate);
      const mark = results.study.scripted.includes(agent) && html` ${tag("scripted")}`;
      return html`<div class="beside"><span class="soft">${name}${mark}</span> ${cell}${soft(countsInWords(results, counts, [metric]))}</div>`;
    });
    const measured = [
      metric?.label,
      comparison && `the difference, ${comparisonInWords(comparison)}`,
      sliceInWords(figure),
      note,
    ];
    const stated =
      typeof value === "string"
        ? value
        : metric && metric.unit !== "number"
          ? `${formatNumber(value * 100)}%`
          : formatNumber(value);
    return [
      detailed(label, measured.filter(Boolean).join(" · ")),
      html`<span class="stated">${stated}</span>`,
      beside.length > 0 ? beside : "–",
      html`<span class="small">${source}</span> ${tag(secondHand ? "published, second-hand" : "published")}`,
    ];
  });
  return table("Published figures", columns, rows);
}

/** A row for each scenario in each condition, and a column for each agent. */
export function scenariosTable(results: Results, metric: Metric): Html {
  const { study, board, entrants, conditions } = results;
  const columns = [...groupBy(entrants, ({ label }) => label).values()].flatMap(([first]) => first ?? []);
  const rows = (conditions.length > 0 ? conditions : [undefined])
    .flatMap((condition) => study.scenarios.map((scenario) => ({ scenario, condition })))
    .filter((setting) => board.seats(setting).length > 0)
    .slice(0, MAX_TABLE_ROWS)
    .map((setting) => [
      detailed(setting.scenario, setting.condition),
      ...columns.map(({ slice }) => {
        const { estimates, counts } = entrantOf(board, { ...slice, ...setting }, [metric]);
        const cell = estimateCell(metric.unit, estimates.get(metric) ?? null);
        return [cell, counts.games > 0 && soft(countsInWords(results, [counts], [metric]))];
      }),
    ]);
  return table("Scenarios", [{ heading: "Scenario" }, ...columns.map(({ label }) => figures(label))], rows);
}

/** Every metric that applies to any game, with its definition, in a folded table for each condition and group. */
export function metricTables(results: Results): Content {
  const { board, agents, roles, conditions } = results;
  const byRole = agents.flatMap(({ slice }) => roles.map((role) => ({ ...slice, role })));
  const entrants =
    agents.length <= MAX_SPLIT_BY_ROLE && roles.length === 2
      ? entrantsByCondition(board, byRole, conditions.slice(0, MAX_CONDITIONS_DETAILED + 1))
      : results.entrants;
  if (conditions.length === 0) return groupTables(results, entrants, "");
  const parts = [...groupBy(entrants, conditionLabelOf)];
  return [
    parts
      .slice(0, MAX_CONDITIONS_DETAILED)
      .map(
        ([name, own]) => html`<details><summary>${name}</summary>${groupTables(results, own, `, ${name}`)}</details>`,
      ),
    parts.length > MAX_CONDITIONS_DETAILED && soft("summary.csv has the other conditions."),
  ];
}

function groupTables(results: Results, entrants: readonly Entrant[], suffix: string): Content {
  const own = results.study.metrics.filter((metric) => !METRICS.includes(metric));
  const columns = [{ heading: "Metric" }, ...entrants.map(({ label }) => figures(label))];
  const countColumns = countColumnsOf(
    results,
    entrants.map(({ counts }) => counts),
  );
  return Object.entries({ "This study's own": own, ...METRIC_GROUPS }).map(([group, metrics]) => {
    const rows = metrics
      .filter((metric) => entrants.some(({ estimates }) => estimates.has(metric)))
      .map((metric) => [
        html`<div class="defined">${detailed(html`${metric.label} <code class="soft">${metric.name}</code>`, metric.about)}</div>`,
        ...entrants.map(({ estimates }) => estimateCell(metric.unit, estimates.get(metric) ?? null)),
      ]);
    const counted = [...countColumns, ...(metrics.some(isMisconductRate) ? [UNCHECKED_COLUMN] : [])].map(
      ({ key, heading }) => [heading, ...entrants.map(({ counts }) => formatNumber(counts[key]))],
    );
    const summary = html`<summary>${group} <span class="small soft">${countOf(rows.length, "metric")}</span></summary>`;
    return (
      rows.length > 0 && html`<details>${summary}${table(group + suffix, columns, [...counted, ...rows])}</details>`
    );
  });
}
