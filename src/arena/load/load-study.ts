import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, extname, resolve } from "node:path";
import { z } from "zod";
import type { AgentSpec } from "../../agents/kinds.ts";
import { InputError } from "../../base/errors.ts";
import { describeProblem, parseOrRefuse } from "../../base/fields.ts";
import { suggestion } from "../../base/words.ts";
import { packageFile } from "../../formats/package-files.ts";
import { builtInScenarios } from "../../formats/scenario-file.ts";
import { loadYamlFile } from "../../formats/yaml-file.ts";
import type { Study } from "../study.ts";
import { inFolder } from "./agent-code.ts";
import { isFor, tuningShape } from "./agent-entry.ts";
import { atField, StudyProblem } from "./problem.ts";
import { resolveStudy } from "./resolve.ts";
import { type StudyFile, studyFileSchema } from "./schema.ts";

const CODE = "invalid_study";

/** Changes from the command line. Their paths start from the working folder, and a file's from the file. */
export interface Overrides {
  /** Fields of a study file, which replace the file's own. */
  readonly fields?: Readonly<Record<string, unknown>>;
  /** Settings of an agent, for every agent that can use them. */
  readonly tuning?: Readonly<Record<string, unknown>>;
  /** Filters on the conditions, each `factor=level,level`. */
  readonly only?: readonly string[];
}

export function builtInStudies(): string[] {
  return readdirSync(packageFile("studies"))
    .filter((file) => file.endsWith(".yaml"))
    .map((file) => basename(file, ".yaml"))
    .sort();
}

/** A built-in study, or a study file. A fault is reported with its file, line and field. */
export async function loadStudy(nameOrPath: string, overrides: Overrides = {}): Promise<Study> {
  const path = pathOf(nameOrPath, ".");
  const given = fieldsOf(overrides.fields);
  try {
    const own = await readStudyFile(path);
    const base =
      own.extends === undefined ? {} : await atField(["extends"], () => readBase(own.extends ?? "", dirname(path)));
    const file = tuned(layered(layered(base, own), given), overrides.tuning);
    const replaced = given.analysis ? [] : Object.keys(own.analysis ? given : { ...own, ...given });
    const changes = { only: overrides.only ?? [], replaced };
    return await resolveStudy(basename(path, extname(path)), file, dirname(path), changes);
  } catch (error) {
    if (!(error instanceof StudyProblem)) throw error;
    const field = String(error.path[0]);
    if (field in given || field.startsWith("--"))
      throw new InputError(CODE, describeProblem({ ...error, path: [field], message: error.message }));
    // Reading the file again with a schema that fails at the field is the way to learn its line.
    const failing = z.custom<never>(() => false, { path: [...error.path], message: error.message });
    return loadYamlFile(path, failing, { code: CODE });
  }
}

function pathOf(nameOrPath: string, folder: string): string {
  const builtIn = builtInStudies();
  if (builtIn.includes(nameOrPath)) return packageFile("studies", `${nameOrPath}.yaml`);
  const path = folder === "." ? nameOrPath : resolve(folder, nameOrPath);
  if (existsSync(path)) return path;
  throw new InputError(
    "unknown_study",
    `There is no study or file "${nameOrPath}". ${suggestion(nameOrPath, builtIn)}`,
  );
}

async function readStudyFile(path: string): Promise<StudyFile> {
  return placed(await loadYamlFile(path, studyFileSchema, { code: CODE }), dirname(path));
}

async function readBase(nameOrPath: string, folder: string): Promise<StudyFile> {
  const path = pathOf(nameOrPath, folder);
  const base = await readStudyFile(path);
  if (base.extends === undefined) return withWholePaths(base, dirname(path));
  throw new InputError(CODE, `${nameOrPath} extends another study itself. Extend that one instead.`);
}

function fieldsOf(fields: Overrides["fields"]): StudyFile {
  return withWholePaths(placed(parseOrRefuse(studyFileSchema, defined(fields), CODE), "."), ".");
}

/** Ties the programs and files that a study names to its folder. */
function placed(file: StudyFile, folder: string): StudyFile {
  const { agents, counterparts, mandate, rules } = file;
  const here = (specs: readonly AgentSpec[] | undefined): AgentSpec[] | undefined =>
    specs?.map((spec) => inFolder(spec, folder));
  const paths = { mandate: mandate && resolve(folder, mandate), rules: rules && resolve(folder, rules) };
  return defined({ ...file, ...paths, agents: here(agents), counterparts: here(counterparts) });
}

/** For fields that will be read from another file's folder. */
function withWholePaths(file: StudyFile, folder: string): StudyFile {
  const isBuiltIn = (entry: string): boolean => builtInScenarios().includes(entry.replace(/:.*/, ""));
  const isPath = (entry: string): boolean =>
    !isBuiltIn(entry) && existsSync(resolve(folder, entry.replace(/:[\w+-]+$/, "")));
  return defined({
    ...file,
    scenarios: file.scenarios?.map((entry) => (isPath(entry) ? resolve(folder, entry) : entry)),
  });
}

/** The upper layer's fields replace the lower's, and so does its answer to a question that two fields can answer. */
function layered(lower: StudyFile, upper: StudyFile): StudyFile {
  const alternatives = [
    ["scenarios", "mandate", "rules"],
    ["pairs", "counterparts"],
    ["conditions", "factors"],
  ];
  const replaced = alternatives.filter((group) => group.some((field) => field in upper)).flat();
  // Pairs that name agents cannot outlive them.
  if (upper.agents && Array.isArray(lower.pairs)) replaced.push("pairs");
  return { ...Object.fromEntries(Object.entries(lower).filter(([field]) => !replaced.includes(field))), ...upper };
}

function tuned(file: StudyFile, given: Overrides["tuning"]): StudyFile {
  const { prompt, ...rest } = parseOrRefuse(z.object(tuningShape).partial(), defined(given), CODE);
  const tuning = defined({ ...rest, prompt: prompt && (existsSync(prompt) ? resolve(prompt) : prompt) });
  const tune = (spec: AgentSpec, settings: object = tuning): AgentSpec => {
    const usable = Object.entries(settings).filter(([key]) => spec.kind !== "strategy" && isFor(key, spec.kind));
    return { ...spec, ...Object.fromEntries(usable) };
  };
  // A prompt and a persona are for the agent under test alone.
  const { persona: _, ...shared } = rest;
  return defined({
    ...file,
    agents: file.agents?.map((spec) => tune(spec)),
    counterparts: file.counterparts?.map((spec) => tune(spec, shared)),
    userModel: file.userModel && tune(file.userModel, shared),
    judge: file.judge && { ...defined({ price: rest.price, timeoutSeconds: rest.timeoutSeconds }), ...file.judge },
  });
}

function defined<T extends object>(fields: T | undefined): T {
  return Object.fromEntries(Object.entries(fields ?? {}).filter(([, value]) => value !== undefined)) as T;
}
