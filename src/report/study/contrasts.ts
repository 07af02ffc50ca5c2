// Which paired comparisons a report makes.
import { distinct } from "../../base/lists.ts";
import type { Comparison } from "../../metrics/analysis.ts";
import { type Contrast, compareAll } from "../../metrics/compare.ts";
import { TURNS_SAVED } from "../../metrics/messages/volunteering.ts";
import type { Metric } from "../../metrics/metric.ts";
import type { Scoreboard } from "../../metrics/scoreboard.ts";
import { crossedFactorsOf, factorNamesOf, MAX_AGENTS_SHOWN, MAX_TABLE_ROWS, type ReportedStudy } from "./study.ts";

/** What the comparisons are made of when a study names none. */
interface Defaults {
  readonly compared: Metric | undefined;
  /** The agents' names, best first. */
  readonly ranked: readonly string[];
  readonly roles: readonly string[];
  /** Empty unless there are several. */
  readonly conditions: readonly string[];
}

/** `unmade` are those that the study asked for and that no pair of games has values for. */
export function contrastsOf(
  study: ReportedStudy,
  board: Scoreboard,
  defaults: Defaults,
): { contrasts: Contrast[]; unmade: Comparison[] } {
  const asked = study.analysis.compare;
  const comparisons = asked ?? usualComparisons(study, defaults);
  const addsTurnsSaved =
    factorNamesOf(study).includes("volunteer") &&
    !asked?.some(({ factor, metric }) => factor === TURNS_SAVED.factor && metric === TURNS_SAVED.metric);
  const forEach = forEachAgent(study, distinct(board.seats().map(({ agent }) => agent)));
  const wanted = new Map([...comparisons, ...(addsTurnsSaved ? [TURNS_SAVED] : [])].map((one) => [one, forEach(one)]));
  const contrasts = compareAll(board, [...wanted.values()].flat());
  const made = new Set(contrasts.map(({ comparison }) => comparison));
  return { contrasts, unmade: (asked ?? []).filter((one) => !wanted.get(one)?.some((part) => made.has(part))) };
}

/**
 * Each level of a factor against its first, with the other factors at their first levels; then every pair of agents,
 * within each condition. Imported transcripts were never paired.
 */
function usualComparisons(study: ReportedStudy, { compared, ranked, roles, conditions }: Defaults): Comparison[] {
  if (study.noun !== "game" || !compared) return [];
  const metric = compared.name;
  const names = ranked.slice(0, MAX_AGENTS_SHOWN);
  const pairs = names.flatMap((a, index) =>
    names.slice(index + 1).map((b): Comparison => ({ metric, agents: [a, b] })),
  );
  const ofAgents =
    conditions.length === 0
      ? pairs
      : conditions.flatMap((condition) => pairs.map((pair) => ({ ...pair, condition }))).slice(0, MAX_TABLE_ROWS);
  // What one side gains the other often loses, so both together would show nothing.
  const slices = roles.length === 2 && !compared.isShared ? roles.map((role) => ({ role })) : [{}];
  const factors = crossedFactorsOf(study);
  const againstFirst = <T>([first, ...others]: readonly T[]): [T, T][] =>
    first === undefined ? [] : others.map((other) => [other, first]);
  const othersAtFirst = (varied: string): Comparison["where"] =>
    Object.fromEntries(
      factors.flatMap(({ factor, levels: [first = ""] }) => (factor === varied ? [] : [[factor, first]])),
    );
  const ofSettings: Comparison[] =
    factors.length === 0
      ? againstFirst(conditions).map((pair) => ({ metric, conditions: pair }))
      : factors.flatMap(({ factor, levels }) =>
          againstFirst(levels).map((pair) => ({ metric, factor, levels: pair, where: othersAtFirst(factor) })),
        );
  return [...ofSettings.flatMap((comparison) => slices.map((slice) => ({ ...comparison, ...slice }))), ...ofAgents];
}

/**
 * Settings are compared within one agent, since an effect averaged over a model and a script describes neither. The
 * agents keep the study's order, with scripted ones last, so that the finding is about the one that was brought.
 */
function forEachAgent({ scripted }: ReportedStudy, names: readonly string[]): (comparison: Comparison) => Comparison[] {
  const agents = names
    .toSorted((a, b) => Number(scripted.includes(a)) - Number(scripted.includes(b)))
    .slice(0, MAX_AGENTS_SHOWN);
  return (comparison) =>
    agents.length < 2 || comparison.agents || comparison.agent !== undefined
      ? [comparison]
      : agents.map((agent) => ({ ...comparison, agent }));
}
