// Figures of means with their intervals.
import { distinct } from "../../base/lists.ts";
import type { Metric } from "../../metrics/metric.ts";
import type { Estimate } from "../../metrics/statistics.ts";
import { type IntervalRow, intervals } from "../chart/intervals.ts";
import { svg } from "../chart/svg.ts";
import { formatEstimate, inSentence } from "../format.ts";
import type { ReportFigure } from "../page/figure.ts";
import { type Entrant, labelWithCondition } from "./entrant.ts";
import type { Results } from "./results.ts";
import type { ReportedStudy } from "./study.ts";

/** More series than this in one row cannot be told apart. */
const MAX_COMPARED = 4;
const MAX_ROWS = 40;

export function intervalNote({ board, study }: Results): string {
  const seats = board.seats();
  if (study.noun !== "game") return "95% intervals";
  const hasScenarios = seats.some(({ scenario }) => scenario !== seats[0]?.scenario);
  return hasScenarios ? "95% intervals, clustered by scenario" : intervalNoteInScenario(study);
}

export function intervalNoteInScenario({ repeats }: ReportedStudy): string {
  return `95% intervals, clustered by ${repeats === 1 ? "game" : "repeat"}`;
}

export function leaderboardFigure(results: Results): ReportFigure | null {
  const [metric] = results.headline;
  if (!metric || results.conditions.length > 0) return null;
  if (results.entrants.length < 2 || (metric.isShared && results.agents.length < 2)) return null;
  const shown = metric.isShared ? results.agents.slice(0, results.entrants.length) : results.entrants;
  const rows = shown.map(({ label, estimates }) => rowOf(label, metric, [estimates.get(metric)]));
  return figureOf(
    "leaderboard",
    metric.label,
    `${metric.about} Means with ${intervalNote(results)}.`,
    metric,
    rows,
    [],
  );
}

export function conditionsFigure(results: Results): ReportFigure | null {
  const { board, compared: metric, agents, featured, conditions } = results;
  if (!metric || conditions.length === 0) return null;
  const candidates = metric.isShared ? agents : featured;
  const series = distinct(candidates.map(({ label }) => label))
    .slice(0, MAX_COMPARED)
    .flatMap((name): Entrant | [] => candidates.find(({ label }) => label === name) ?? []);
  const rows = conditions.map((condition) =>
    rowOf(
      condition || "(none)",
      metric,
      series.map(({ slice }) => board.estimate(metric, { ...slice, condition })),
    ),
  );
  const caption = `Means with ${intervalNote(results)}.${rows.length > MAX_ROWS ? ` The first ${MAX_ROWS} conditions only.` : ""}`;
  return figureOf(
    "conditions",
    `${metric.label}, by condition`,
    caption,
    metric,
    rows,
    series.map(({ label }) => label),
  );
}

/** Several metrics in one unit, for the leading agents. One that is zero for all of them is left out. */
export function profileFigure(
  results: Results,
  metrics: readonly Metric[],
  { name, title, axis, caption }: { name: ReportFigure["name"]; title: string; axis: string; caption: string },
): ReportFigure | null {
  const { featured, agents, conditions } = results;
  const all = featured.length > MAX_COMPARED && conditions.length === 0 ? agents : featured;
  const compared = all.slice(0, MAX_COMPARED);
  const shown = metrics.filter((metric) => compared.some(({ estimates }) => (estimates.get(metric)?.mean ?? 0) > 0));
  const rows = shown.map((metric) =>
    rowOf(
      metric.label,
      metric,
      compared.map(({ estimates }) => estimates.get(metric)),
    ),
  );
  const absent = metrics.filter((metric) => !shown.includes(metric)).map(({ label }) => inSentence(label));
  const notes = [
    `${caption}, with ${intervalNote(results)}.`,
    absent.length > 0 && `Never found in those drawn: ${absent.join(", ")}.`,
    compared.length < all.length &&
      `Only ${MAX_COMPARED} rows of the leaderboard are drawn; the table of every metric has the rest.`,
  ];
  return figureOf(
    name,
    title,
    notes.filter(Boolean).join(" "),
    { label: axis, unit: "share" },
    rows,
    compared.map(labelWithCondition),
  );
}

function rowOf(label: string, { unit }: Metric, estimates: readonly (Estimate | null | undefined)[]): IntervalRow {
  const marks = estimates.flatMap((estimate, tone) =>
    estimate ? [{ tone, estimate, text: formatEstimate(unit, estimate) }] : [],
  );
  return { label, marks };
}

function figureOf(
  name: ReportFigure["name"],
  title: string,
  caption: string,
  { label, unit }: Pick<Metric, "label" | "unit">,
  allRows: readonly IntervalRow[],
  series: readonly string[],
): ReportFigure | null {
  const rows = allRows.filter(({ marks }) => marks.length > 0).slice(0, MAX_ROWS);
  if (rows.length === 0) return null;
  const drawing = intervals(rows, { label, isPercent: unit !== "number", include: unit === "number" ? [] : [0] });
  const legend = series.length > 1 ? series.map((text, tone) => ({ label: text, tone })) : [];
  return { name, title, caption, chart: svg(title, drawing, legend) };
}
