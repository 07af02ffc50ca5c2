// A study's figures as tables that pandas and R read.
import { own } from "../../deal/terms.ts";
import { escapeFormula } from "../../formats/tables/cells.ts";
import type { GameCounts } from "../../metrics/counts.ts";
import { type Game, hasError, isOwnError, isProviderFailure } from "../../metrics/game.ts";
import type { SeatMetric } from "../../metrics/metric.ts";
import type { Values } from "../../metrics/scoreboard.ts";
import { type Entrant, entrantOf, entrantsByCondition } from "./entrant.ts";
import { sidesInWords, sliceInWords } from "./finding.ts";
import type { Results } from "./results.ts";
import { factorNamesOf, type ReportedStudy } from "./study.ts";

type Cell = string | number | null | undefined;

function cell(value: Cell): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = escapeFormula(value);
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function line(cells: readonly Cell[]): string {
  return `${cells.map(cell).join(",")}\n`;
}

/** games.csv: a row for each seat under test in each game. */
export function gamesCsv(
  study: ReportedStudy,
  columns: readonly SeatMetric[],
): {
  readonly header: string;
  rowsOf(game: Game, values: Values): string;
} {
  const factors = factorNamesOf(study);
  const ofGame = ["id", "scenario", "condition", ...factors.map((name) => `factor_${name}`), "repeat", "end"];
  const ofSeat = ["role", "agent", "counterpart", "opened", ...columns.map(({ name }) => name.replaceAll("-", "_"))];
  const blanks = ",".repeat(columns.length - 1);
  return {
    header: line([...ofGame, ...ofSeat, "error"]),
    rowsOf(game, values) {
      const { id, scenario, condition, factors: levels, repeat, end, roles, agents, opener, subject } = game;
      const shared = [id, scenario, condition, ...factors.map((name) => own(levels, name)), repeat, end]
        .map(cell)
        .join(",");
      let rows = "";
      for (const [seat, role] of roles.entries()) {
        if ((subject ?? seat) !== seat) continue;
        const counterpart = agents.filter((_, other) => other !== seat).join(" + ");
        const opened = opener === undefined ? "" : Number(opener === seat);
        rows += `${shared},${cell(role)},${cell(agents[seat])},${cell(counterpart)},${opened},${values[seat]?.join(",") ?? blanks},${errorFor(game, seat)}\n`;
      }
      return rows;
    },
  };
}

/** Whose error ended the game, from this seat's side. */
function errorFor(game: Game, seat: number): string {
  if (!hasError(game)) return "";
  if (isProviderFailure(game)) return "provider";
  return isOwnError(game, seat) ? "own" : "counterpart";
}

const COUNT_NAMES = ["games", "own_errors", "provider_failures", "counterpart_errors", "unchecked_games"];

function countCells({ games, ownErrors, providerFailures, counterpartErrors, unchecked }: GameCounts): number[] {
  return [games, ownErrors, providerFailures, counterpartErrors, unchecked];
}

/** summary.csv: a row for each metric of each agent in each condition, and by role and scenario. An empty cell means all. */
export function summaryCsv({ study, board, agents, roles, conditions, headline }: Results): string {
  const parts = [
    ...[undefined, ...roles].map((role) => ({ role })),
    ...(study.scenarios.length > 1 ? study.scenarios.map((scenario) => ({ scenario })) : []),
  ];
  const entrantsOf = ({ slice: { agent } }: Entrant): Entrant[] => {
    const slices = parts.map((part) => ({ ...part, agent }));
    // A lone condition has its rows both with and without its name.
    const lone = conditions.length === 0 ? study.conditions : [];
    const named = lone.flatMap(({ name }) => slices.map((slice) => entrantOf(board, { ...slice, condition: name })));
    return [...entrantsByCondition(board, slices, conditions), ...named.filter(({ counts }) => counts.games > 0)];
  };
  const rowsOf = ({ slice: { agent, role, condition, scenario }, estimates, counts }: Entrant): string[] => {
    const row = (metric: Cell, figures: readonly Cell[]): string =>
      line([metric, agent, role, condition, scenario, ...figures, ...countCells(counts)]);
    // Where no game could be scored, the counts still say why.
    if (estimates.size === 0) return [row(headline[0]?.name, [null, null, null, null, 0, 0])];
    return [...estimates].map(([{ name }, { mean, low, high, standardError, n, units }]) =>
      row(name, [mean, low, high, standardError, n, units]),
    );
  };
  const header = `metric,agent,role,condition,scenario,mean,low,high,standard_error,n,clusters,${COUNT_NAMES}\n`;
  return header + agents.flatMap((agent) => entrantsOf(agent).flatMap(rowsOf)).join("");
}

export function comparisonsCsv({ contrasts }: Results): string {
  const ofSides = ["first", "second"].flatMap((side) => COUNT_NAMES.map((name) => `${side}_${name}`));
  const header = `metric,first,second,within,first_mean,second_mean,difference,low,high,pairs,clusters,p,corrected_p,${ofSides}\n`;
  const rows = contrasts.map(
    ({ comparison, means, difference: { mean, low, high, n, units, p }, correctedP, counts }) =>
      line([
        comparison.metric,
        ...sidesInWords(comparison),
        sliceInWords(comparison),
        ...means,
        mean,
        low,
        high,
        n,
        units,
        p,
        correctedP,
        ...counts.flatMap(countCells),
      ]),
  );
  return header + rows.join("");
}
