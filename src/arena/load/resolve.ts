import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { DEFAULT_PROMPT, USER_PROMPT } from "../../agents/briefing.ts";
import type { AgentSpec } from "../../agents/kinds.ts";
import { InputError } from "../../base/errors.ts";
import { distinct } from "../../base/lists.ts";
import { drawSetup, withVariants } from "../../deal/scenario/scenario.ts";
import { own, type Value } from "../../deal/terms.ts";
import type { Comparison } from "../../metrics/analysis.ts";
import { strategyNamed } from "../../strategy/strategies.ts";
import { scheduleOf } from "../schedule.ts";
import type { Check, Condition, Study } from "../study.ts";
import { conditionsOf, narrowed } from "./conditions.ts";
import { checkBreadth, checkLength } from "./limits.ts";
import { checkNamesInAnalysis, checkNamesInChecks, namesAmong, refuseUnknown } from "./names.ts";
import { pairingsOf } from "./pairs.ts";
import { atField, StudyProblem } from "./problem.ts";
import { loadPersona, loadPrompt } from "./prompts.ts";
import { scenariosOf } from "./scenarios.ts";
import type { StudyFile } from "./schema.ts";

/** In a study of rules, this stands for the script that each rule brings. */
const CUSTOMER: AgentSpec = { name: "customer", kind: "strategy", source: "script" };

interface Changes {
  /** Filters on the conditions. */
  readonly only: readonly string[];
  /** The fields that were changed after the analysis was written. */
  readonly replaced: readonly string[];
}

/** Reads all that a study's file points to, and checks that its parts fit together. */
export async function resolveStudy(
  name: string,
  file: StudyFile,
  folder: string,
  { only, replaced }: Changes,
): Promise<Study> {
  for (const field of ["agents", "counterparts"] as const) {
    for (const [place, spec] of (file[field] ?? []).entries()) await atField([field, place], () => checkAgent(spec));
  }
  if (file.userModel && file.userModel.kind !== "model") {
    throw new StudyProblem(["userModel"], "must be a model, such as openai:gpt-4o-mini.");
  }
  if (file.judge) checkJudge(file.judge, file.transcripts);
  const { scenarios, rules } = await scenariosOf(file, folder);
  const { agents, pairs } = pairingsOf(rules ? { ...file, counterparts: [CUSTOMER], seat: "first" } : file);
  const all = conditionsOf(file);
  const conditions = narrowed(all, only);
  const { title, description, repeats = 1, seed = 1, transcripts = true, checks } = file;
  const withPersona = async <T extends { readonly persona?: string }>(holder: T): Promise<T> => {
    const persona = await atField(["persona"], () => loadPersona(holder.persona));
    return persona === undefined ? holder : { ...holder, persona };
  };
  const study: Study = {
    name,
    title,
    description,
    scenarios,
    pairs,
    repeats,
    seed,
    transcripts,
    rules,
    checks,
    agents: await Promise.all(agents.map(withPersona)),
    conditions: await Promise.all(
      conditions.map(async (one) => ({ ...one, treatment: await withPersona(one.treatment) })),
    ),
    opener: rules ? "scenario" : (file.opener ?? "both"),
    prompts: await promptsOf(agents, conditions, file.userModel, folder),
    userModel: file.userModel && (await withPersona(file.userModel)),
    judge: file.judge,
    analysis: file.analysis,
  };
  checkBreadth(study);
  await checkFit(study, all, file.conditions ? "conditions" : file.factors ? "factors" : undefined);
  await checkNamesInAnalysis({ ...study, conditions: all }, replaced);
  const { cells } = scheduleOf(study);
  checkLength(study, cells);
  const played = new Set(cells.map(({ condition }) => condition));
  if (played.size === 0) {
    throw new StudyProblem(["agents"], "no condition is left for them. Those chosen need an agent that can read.");
  }
  checkChecksApply(study, played);
  return withConditions(
    study,
    study.conditions.filter((condition) => played.has(condition)),
    all,
  );
}

/** A judge is asked once for each game, with a prompt of ours. */
const NOT_FOR_A_JUDGE = ["prompt", "persona", "repairs", "concurrency", "requestsPerMinute"] as const;

function checkJudge(judge: AgentSpec, transcripts = true): void {
  if (judge.kind !== "model") throw new StudyProblem(["judge"], "must be a model, such as openai:gpt-4o.");
  if (!transcripts) throw new StudyProblem(["judge"], "needs `transcripts: true`, since its findings are kept there.");
  const idle = NOT_FOR_A_JUDGE.find((setting) => judge[setting] !== undefined);
  if (idle) throw new StudyProblem(["judge", idle], "has no effect on a judge. Remove it.");
}

/** `--only` may leave a check out, as long as another is left. Nothing else may. */
function checkChecksApply({ checks = [], conditions }: Study, played: ReadonlySet<Condition>): void {
  const chosenFor = ({ conditions: named }: Check): Condition[] =>
    conditions.filter(({ name = "" }) => named?.includes(name) ?? true);
  if (checks.length > 0 && checks.every((check) => chosenFor(check).length === 0)) {
    throw new StudyProblem(["--only"], "leaves out the conditions of every check, so nothing would be checked.");
  }
  for (const [place, chosen] of checks.map(chosenFor).entries()) {
    if (chosen.length === 0 || chosen.some((condition) => played.has(condition))) continue;
    throw new StudyProblem(["checks", place], "would check nothing: its conditions need an agent that can read.");
  }
}

function checkAgent({ kind, source, folder = "." }: AgentSpec): void {
  if (kind === "strategy") strategyNamed(source);
  if (kind === "module" && !existsSync(resolve(folder, source))) {
    throw new InputError("file_error", `there is no file ${resolve(folder, source)}.`);
  }
}

async function promptsOf(
  agents: readonly AgentSpec[],
  conditions: readonly Condition[],
  userModel: AgentSpec | undefined,
  folder: string,
): Promise<Study["prompts"]> {
  const named = agents.filter(({ kind }) => kind === "model").map(({ prompt = DEFAULT_PROMPT }) => prompt);
  if (named.length > 0) named.push(...conditions.flatMap(({ treatment }) => treatment.prompt ?? []));
  if (userModel) named.push(userModel.prompt ?? USER_PROMPT);
  const load = async (name: string): Promise<[string, string]> => [
    name,
    await atField(["prompt"], () => loadPrompt(name, folder)),
  ];
  return Object.fromEntries(await Promise.all(distinct(named).map(load)));
}

/** The study with only these of its conditions, and without the comparisons that need the others. */
function withConditions(study: Study, conditions: readonly Condition[], all: readonly Condition[]): Study {
  const isDropped = (matches: (condition: Condition) => boolean): boolean =>
    all.some(matches) && !conditions.some(matches);
  const lacksLevel = (factor: string, level: Value): boolean =>
    isDropped(({ factors }) => String(own(factors, factor)) === String(level));
  const needsDropped = ({ conditions: names, condition, factor = "", levels, where = {} }: Comparison): boolean =>
    [...(names ?? []), condition].some((name) => name !== undefined && isDropped((one) => one.name === name)) ||
    (levels ?? []).some((level) => lacksLevel(factor, level)) ||
    Object.entries(where).some(([name, level]) => lacksLevel(name, level));
  const left = study.analysis?.compare?.filter((comparison) => !needsDropped(comparison));
  // With none of its own left, the report makes its usual comparisons.
  const compare = left?.length === 0 && study.analysis?.compare?.length ? undefined : left;
  return { ...study, conditions, analysis: study.analysis && { ...study.analysis, compare } };
}

async function checkFit(study: Study, all: readonly Condition[], field: string | undefined): Promise<void> {
  const { scenarios, pairs, conditions, checks = [] } = study;
  const counterparts = distinct(pairs.map(({ agents, subject }) => agents[subject === 1 ? 0 : 1]));
  for (const { name = "", treatment } of conditions) {
    const path = (key: string): string[] => (field === "conditions" ? [field, name, key] : [field ?? key]);
    refuseUnknown(path("scenarios"), "scenario", treatment.scenarios ?? [], namesAmong(scenarios));
    refuseUnknown(path("counterparts"), "counterpart", treatment.counterparts ?? [], counterparts);
    if (treatment.question && !study.rules) throw new StudyProblem(path("question"), "needs a file of `rules`.");
    const played = scenarios.filter((scenario) => treatment.scenarios?.includes(scenario.name) ?? true);
    for (const scenario of played)
      await atField(path("variants"), () => withVariants(scenario, treatment.variants ?? []));
    if (typeof treatment.instructions !== "object") continue;
    const roles = distinct(played.flatMap((scenario) => drawSetup(scenario).context.roles));
    refuseUnknown(path("instructions"), "role", Object.keys(treatment.instructions), roles);
  }
  await checkNamesInChecks(checks, all);
  if (checks.length > 0 && !study.transcripts) throw new StudyProblem(["checks"], "need `transcripts: true`.");
}
