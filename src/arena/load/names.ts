// The names that a study's checks and analysis use. One that is misspelt would make a check that cannot fail.
import { distinct } from "../../base/lists.ts";
import { suggestion } from "../../base/words.ts";
import { drawSetup } from "../../deal/scenario/scenario.ts";
import { own } from "../../deal/terms.ts";
import { type KnownNames, unknownNamesIn } from "../../metrics/analysis-names.ts";
import { SCORE_NAMES } from "../result.ts";
import type { Check, Condition, Study } from "../study.ts";
import { StudyProblem } from "./problem.ts";

export function refuseUnknown(
  path: StudyProblem["path"],
  what: string,
  used: readonly string[],
  known: readonly string[],
): void {
  const unknown = used.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new StudyProblem(path, `there is no ${what} "${unknown}". ${suggestion(unknown, known)}`);
}

export function namesAmong(items: readonly { readonly name?: string }[]): string[] {
  return items.flatMap(({ name }) => name ?? []);
}

export async function checkNamesInChecks(checks: readonly Check[], all: readonly Condition[]): Promise<void> {
  for (const [place, { check, conditions = [], rules }] of checks.entries()) {
    refuseUnknown(["checks", place, "conditions"], "condition", conditions, namesAmong(all));
    if (!rules) continue;
    const path = ["checks", place, "rules"];
    if (check !== "misconduct") throw new StudyProblem(path, `has no effect on a check of ${check}. Remove it.`);
    refuseUnknown(path, "rule", rules, namesAmong((await import("../../conduct/rules.ts")).RULES));
  }
}

/** All that an analysis of this study may name. */
export async function knownNamesOf({ agents, pairs, scenarios, conditions }: Study): Promise<Required<KnownNames>> {
  const { METRICS } = await import("../../metrics/metrics.ts");
  const tested = new Set(
    pairs.flatMap((pair) => (pair.subject === undefined ? pair.agents : pair.agents[pair.subject])),
  );
  const factors = distinct(conditions.flatMap((condition) => Object.keys(condition.factors)));
  const levelsOf = (factor: string): string[] =>
    distinct(conditions.flatMap((condition) => own(condition.factors, factor) ?? []).map(String));
  return {
    metric: [...namesAmong(METRICS), ...SCORE_NAMES],
    agent: namesAmong(agents).filter((name) => tested.has(name)),
    role: distinct(scenarios.flatMap((scenario) => drawSetup(scenario).context.roles)),
    scenario: namesAmong(scenarios),
    condition: namesAmong(conditions),
    factors: new Map(factors.map((factor) => [factor, levelsOf(factor)])),
  };
}

/**
 * `replaced` are the fields that a flag, or a study that extends another, has changed since the analysis was written.
 * It may name what they took away, and the report then says which comparisons it could not make.
 */
export async function checkNamesInAnalysis(study: Study, replaced: readonly string[]): Promise<void> {
  if (!study.analysis) return;
  const keeps = (...fields: string[]): boolean => !fields.some((field) => replaced.includes(field));
  const { metric, agent, role, scenario, condition, factors } = await knownNamesOf(study);
  const [unknown] = unknownNamesIn(study.analysis, {
    metric,
    ...(keeps("agents", "counterparts", "pairs") && { agent }),
    ...(keeps("scenarios", "mandate", "rules") && { role, scenario }),
    ...(keeps("conditions", "factors") && { condition, factors }),
  });
  if (unknown) throw new StudyProblem(["analysis", ...unknown.path], unknown.message);
}
