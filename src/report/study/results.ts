// What a study found, as plain data. The page, the terminal and the CSV files all show this.

import { distinct } from "../../base/lists.ts";
import { nearestName } from "../../base/words.ts";
import type { Comparison } from "../../metrics/analysis.ts";
import { type Contrast, sidesOf } from "../../metrics/compare.ts";
import type { GameCounts } from "../../metrics/counts.ts";
import type { Metric } from "../../metrics/metric.ts";
import { METRICS } from "../../metrics/metrics.ts";
import type { Scoreboard } from "../../metrics/scoreboard.ts";
import { contrastsOf } from "./contrasts.ts";
import { byRank, type Entrant, entrantOf, entrantsByCondition } from "./entrant.ts";
import { comparedMetricOf, headlineMetricsOf } from "./headline.ts";
import { type PublishedRow, publishedRowsOf } from "./published.ts";
import { MAX_AGENTS_SHOWN, MAX_TABLE_ROWS, type ReportedStudy } from "./study.ts";

export interface Results {
  readonly study: ReportedStudy;
  readonly board: Scoreboard;
  /** Of all the games. An error of any agent under test is among `ownErrors`. */
  readonly counts: GameCounts;
  /** The leaderboard's columns. The first ranks it. */
  readonly headline: readonly Metric[];
  /** The first of those that every game has a value for and that differs between them, to compare settings by. */
  readonly compared: Metric | undefined;
  /** Best first. Their estimates are over all conditions together, so they are shown only where there is one. */
  readonly agents: readonly Entrant[];
  /** The conditions that results stand by, in the study's order. Empty unless there are several. */
  readonly conditions: readonly string[];
  /** The rows of the tables: the agents in each condition, split by role where there are few enough. */
  readonly entrants: readonly Entrant[];
  /** Whether the tables leave out some agents or conditions. */
  readonly isCutShort: boolean;
  /** The same rows for a figure that has room for few: first those that the comparisons are about. */
  readonly featured: readonly Entrant[];
  readonly roles: readonly string[];
  readonly contrasts: readonly Contrast[];
  readonly published: readonly PublishedRow[];
  /** What the analysis asked for and could not be given. */
  readonly warnings: readonly string[];
}

const MAX_SPLIT_BY_ROLE = 4;

export function resultsOf(study: ReportedStudy, board: Scoreboard): Results {
  const seats = board.seats();
  const headline = headlineMetricsOf(study, board);
  const [primary] = headline;
  const agents = distinct(seats.map(({ agent }) => agent))
    .sort()
    .map((agent) => entrantOf(board, { agent }))
    .sort(byRank(primary));
  const roles = distinct(seats.toSorted((a, b) => a.place - b.place).map(({ role }) => role));
  const conditions = conditionsPlayed(study, board);
  // Where both sides are the same agent, as in a corpus of people, the two together always concede half of the gap.
  // Against fixed counterparts they do not, and one row for each condition is easier to read.
  const isByConditionAlone = conditions.length > 0 && seats.some(({ subject }) => subject !== undefined);
  const mostSplit = study.noun === "game" ? 1 : MAX_SPLIT_BY_ROLE;
  const isSplit = roles.length === 2 && agents.length <= mostSplit && !isByConditionAlone;
  const slices = agents
    .slice(0, MAX_AGENTS_SHOWN)
    .flatMap(({ slice }) => (isSplit ? roles.map((role) => ({ ...slice, role })) : [slice]));
  const ranking = isSplit ? undefined : primary;
  const rows = entrantsByCondition(board, slices, conditions.slice(0, MAX_TABLE_ROWS + 1), ranking);
  const entrants = rows.slice(0, MAX_TABLE_ROWS);

  const compared = comparedMetricOf(board, headline);
  const ranked = agents.map(({ slice }) => slice.agent);
  const { contrasts, unmade } = contrastsOf(study, board, { compared, ranked, roles, conditions });
  return {
    study,
    board,
    counts: board.counts(),
    headline,
    compared,
    agents,
    conditions,
    entrants,
    isCutShort: entrants.length < rows.length || agents.length > MAX_AGENTS_SHOWN,
    featured: conditions.length > 0 ? featuredOf(board, entrants, contrasts) : entrants,
    roles,
    contrasts,
    published: publishedRowsOf(study, board, ranked, conditions),
    warnings: warningsOf(study, unmade),
  };
}

/** Imported transcripts name their own conditions, and "" is that of those with none. */
function conditionsPlayed(study: ReportedStudy, board: Scoreboard): string[] {
  const played = new Set(board.seats().flatMap(({ condition }) => condition ?? []));
  const all = distinct([...study.conditions.map(({ name }) => name), ...played]);
  return all.length > 1 ? all.filter((name) => played.has(name)) : [];
}

function featuredOf(board: Scoreboard, entrants: readonly Entrant[], contrasts: readonly Contrast[]): Entrant[] {
  const rowsOf = ({ comparison }: Contrast): Entrant[] =>
    sidesOf(comparison).flatMap((side) => {
      const [{ agent, condition } = {}] = board.seats(side);
      return entrants.filter(({ slice }) => slice.agent === agent && slice.condition === condition);
    });
  const rest = entrants.filter(({ slice }) => slice.condition !== undefined);
  return distinct([...contrasts.slice(0, MAX_AGENTS_SHOWN).flatMap(rowsOf), ...rest]);
}

function warningsOf({ analysis, metrics }: ReportedStudy, unpaired: readonly Comparison[]): string[] {
  const known = distinct([...metrics, ...METRICS].map(({ name }) => name)).concat(Object.keys(analysis.measures ?? {}));
  const asked = [
    ...(analysis.metrics ?? []),
    ...[...(analysis.compare ?? []), ...(analysis.published ?? [])].flatMap(({ metric }) => metric ?? []),
  ];
  const unknown = distinct(asked.filter((name) => !known.includes(name))).map((name) => {
    const near = nearestName(name, known);
    return `The analysis names "${name}", which is no metric.${near ? ` Did you mean "${near}"?` : ""}`;
  });
  const unmade = unpaired.filter(({ metric }) => known.includes(metric));
  const described = unmade.map(
    ({ metric, agents, conditions, levels }) =>
      `${metric} for ${(agents ?? conditions ?? levels ?? []).join(" against ")}`,
  );
  return [
    ...unknown,
    ...(unmade.length > 0 ? [`No pair of games has values to compare: ${described.join("; ")}.`] : []),
  ];
}
