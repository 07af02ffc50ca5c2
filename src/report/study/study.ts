import type { CheckResult } from "../../arena/checks.ts";
import { distinct } from "../../base/lists.ts";
import { own, type Value } from "../../deal/terms.ts";
import type { Analysis } from "../../metrics/analysis.ts";
import type { Game } from "../../metrics/game.ts";
import type { Metric } from "../../metrics/metric.ts";
import { isLevelOf } from "../../metrics/seats.ts";

/** A set of games to report on: a study's folder, or imported transcripts. */
export interface ReportedStudy {
  readonly title: string;
  readonly description?: string;
  readonly analysis: Analysis;
  /** What one of them is called. */
  readonly noun: "game" | "negotiation";
  readonly metrics: readonly Metric[];
  /** How many the schedule holds, and how many there are. Neither is known of a stream. */
  readonly planned?: number;
  readonly played?: number;
  readonly repeats?: number;
  /** In the order that they are shown in. */
  readonly scenarios: readonly string[];
  readonly conditions: readonly { readonly name: string; readonly factors: NonNullable<Game["factors"]> }[];
  /** Agents that are built-in strategies, whose results say nothing about language models. */
  readonly scripted: readonly string[];
  /** How each agent did in the checks that the study sets. */
  readonly checks?: readonly CheckResult[];
  /** The checks whose conditions were not played. */
  readonly skippedChecks?: readonly string[];
  /** The model whose findings count beside those of the rules. */
  readonly judge?: string;
  /** How to get the same games again. */
  readonly provenance: string;
}

/** Tables and automatic comparisons hold at most this many agents. The CSV files hold them all. */
export const MAX_AGENTS_SHOWN = 20;

/** Longer tables are cut short. The CSV files hold everything. */
export const MAX_TABLE_ROWS = 200;

export function factorNamesOf({ conditions }: ReportedStudy): string[] {
  return distinct(conditions.flatMap(({ factors }) => Object.keys(factors)));
}

/** The factors that the conditions are made of, with their levels. Labels that only describe a condition are left out. */
export function crossedFactorsOf(
  study: ReportedStudy,
): { readonly factor: string; readonly levels: readonly Value[] }[] {
  return factorNamesOf(study).flatMap((factor) => {
    const isCrossed = study.conditions.every(({ name, factors }) => isLevelOf(name, own(factors, factor)));
    const levels = new Set(study.conditions.flatMap(({ factors }) => own(factors, factor) ?? []));
    return isCrossed && levels.size > 1 ? [{ factor, levels: [...levels] }] : [];
  });
}
