import { distinct } from "../../base/lists.ts";
import { capitalise, countOf, listOf } from "../../base/words.ts";
import { labelOf } from "../../deal/context.ts";
import type { Comparison, Slice } from "../../metrics/analysis.ts";
import { type Contrast, isClear } from "../../metrics/compare.ts";
import type { About, Metric } from "../../metrics/metric.ts";
import type { Estimate } from "../../metrics/statistics.ts";
import { formatFigure, formatInterval, inSentence } from "../format.ts";
import type { Entrant } from "./entrant.ts";
import type { Results } from "./results.ts";
import { crossedFactorsOf, type ReportedStudy } from "./study.ts";

const MAX_NAMED = 3;

/** The result in one sentence. It claims a difference only where the corrected test finds one. */
export function findingOf(results: Results): string {
  const { study, board, counts, headline, agents, conditions, contrasts } = results;
  const { games } = counts;
  const [primary] = headline;
  const [leader, second] = agents;
  if (games === 0) return `No ${study.noun} has been played yet.`;
  if (study.checks?.length && !study.analysis.compare) return checksInWords(study);
  if (!primary || !leader) return `None of the ${countOf(games, study.noun)} could be scored.`;

  const [first] = contrasts;
  if (first && (study.analysis.compare || conditions.length > 0)) return contrastInWords(results, first);
  if (conditions.length > 0) return eachInWords(primary, results.featured);
  const best = leader.estimates.get(primary);
  if (second && best && primary.better) {
    const lead = contrasts.find(
      ({ comparison: { agents: pair } }) => pair?.[0] === leader.label && pair[1] === second.label,
    );
    const top = `${leader.label} had the ${primary.better}est ${inSentence(primary.label)}, ${formatFigure(primary.unit, best.mean)}`;
    if (!lead)
      return `${top}${intervalInWords(primary, best)}, over ${countOf(games, study.noun)} that were not paired.`;
    const gap = `${differenceInWords(primary, lead.difference.mean)}${intervalInWords(primary, lead.difference, true)}`;
    const favoursLeader = lead.difference.mean > 0 === (primary.better === "high");
    if (!favoursLeader && lead.difference.mean !== 0)
      return `${top}, but from other games: where it could be paired with ${second.label} it was behind, with a difference of ${gap}.`;
    return isClear(lead)
      ? `${top}, clear of ${second.label}: in paired games the difference was ${gap}.`
      : `${top}, but was not clearly ahead of ${second.label}: in paired games the difference was ${gap}.`;
  }
  // Imported agents did not meet each other, so a rate over all of them together would describe none.
  if (best && (study.analysis.metrics || (second && study.noun !== "game"))) return eachInWords(primary, agents);
  const clear = contrasts.find(isClear);
  if (clear) return contrastInWords(results, clear);
  const deal = study.metrics.find(({ name }) => name === "deal");
  const rate = deal && board.estimate(deal);
  const turns = study.metrics.find(({ name }) => name === "turns");
  const length = turns && board.estimate(turns);
  if (!deal || !rate || !length) return `${countOf(games, study.noun)} were scored.`;
  return `${formatFigure("rate", rate.mean)} of ${countOf(rate.n, study.noun)} ended in a deal${intervalInWords(deal, rate)}, and the mean length was ${length.mean.toFixed(1)} turns.`;
}

function eachInWords(metric: Metric, entrants: readonly Entrant[]): string {
  const each = entrants.flatMap((entrant) => {
    const estimate = entrant.estimates.get(metric);
    if (!estimate) return [];
    return `${formatFigure(metric.unit, estimate.mean)}${intervalInWords(metric, estimate)} for ${entrant.label}${entrant.slice.condition ? ` under ${entrant.slice.condition}` : ""}`;
  });
  if (each.length === 0) return `No single condition has a figure for ${inSentence(metric.label)}.`;
  return `${capitalise(metric.label)} was ${listOf(each.slice(0, MAX_NAMED))}.`;
}

/** Agents that failed come first, so that they are among those named. */
function checksInWords({ checks = [], played = 0, planned = 0 }: ReportedStudy): string {
  const scores = distinct(checks.map(({ agent }) => agent)).map((agent) => {
    const own = checks.filter((check) => check.agent === agent);
    return { agent, asked: own.length, failed: own.filter(({ passed }) => !passed).length };
  });
  const named = scores
    .sort((a, b) => b.failed - a.failed)
    .slice(0, MAX_NAMED)
    .map(
      ({ agent, asked, failed }) =>
        `${agent} ${failed > 0 ? `failed ${failed}` : `passed ${asked}`} of ${countOf(asked, "check")}`,
    );
  const others = scores.length > MAX_NAMED ? `, of ${scores.length} agents` : "";
  return `${listOf(named)}${others}${played < planned ? ", in the games played so far" : ""}.`;
}

/** The two sides of a comparison. */
export function sidesInWords({ agents, conditions, factor = "", levels }: Comparison): readonly string[] {
  return agents ?? conditions ?? levels?.map((level) => `${labelOf(factor)} ${level}`) ?? [];
}

/** "mine against linear", or "guard: on against off". */
export function comparisonInWords({ agents, conditions, factor, levels }: Comparison): string {
  const sides = (agents ?? conditions ?? levels ?? []).join(" against ");
  return factor === undefined ? sides : `${labelOf(factor)}: ${sides}`;
}

/** "buyer, guard off". */
export function sliceInWords({ agent, role, scenario, condition, where = {} }: Slice): string {
  const levels = Object.entries(where).map(([factor, level]) => `${labelOf(factor)} ${level}`);
  return [agent, role, scenario, condition, ...levels].filter((part) => part !== undefined).join(", ");
}

/** Where a comparison was made, with any settings that its pairs were drawn from every level of. */
export function withinInWords({ study, conditions }: Results, comparison: Comparison): string {
  const { factor: varied, where = {} } = comparison;
  const isOpen = conditions.length > 0 && !comparison.conditions && comparison.condition === undefined;
  const open = (isOpen ? crossedFactorsOf(study) : []).filter(({ factor }) => factor !== varied && !(factor in where));
  const across = open.length > 0 && `over every ${listOf(open.map(({ factor }) => labelOf(factor)))}`;
  return [sliceInWords(comparison), across].filter(Boolean).join(", ");
}

/** A difference of rates is in percentage points. */
export function differenceInWords({ unit }: About, difference: number): string {
  return formatFigure(unit, difference).replace("%", " points");
}

function contrastInWords(results: Results, contrast: Contrast): string {
  const { comparison, metric, means, difference } = contrast;
  const slice = withinInWords(results, comparison);
  const link = comparison.agents ? "for" : comparison.conditions ? "under" : "with";
  const [a, b] = sidesInWords(comparison).map(
    (side, index) => `${formatFigure(metric.unit, means[index] ?? 0)} ${link} ${side}`,
  );
  const gap = `${differenceInWords(metric, difference.mean)}${intervalInWords(metric, difference, true)}`;
  const verdict = isClear(contrast) ? `a difference of ${gap}` : `no clear difference, at ${gap}`;
  return `${capitalise(metric.label)}${slice && ` (${slice})`} was ${a} and ${b}: ${verdict} over ${countOf(difference.n, "pair")} of games.`;
}

function intervalInWords({ unit }: About, estimate: Estimate, isDifference = false): string {
  if (estimate.low === null) return "";
  const interval = formatInterval(unit, estimate);
  if (!interval.includes(" to ")) return ` (${interval})`;
  return ` (95% interval ${isDifference ? interval.replace("%", "") : interval})`;
}
