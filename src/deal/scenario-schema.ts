import { z } from "zod";
import { isRecord, type Problem, strictFields, suggestion, validate } from "../base/fields.ts";
import { listOf } from "../base/words.ts";
import { isOptionIssue, issuesOf } from "./context.ts";
import { isOptionTerm, type Mandate } from "./mandate.ts";
import { mandateProblems } from "./mandate-problems.ts";
import { MAX_AMOUNT, MAX_OPTIONS, mandateFields } from "./mandate-schema.ts";
import { drawBlueprint, isDrawn, type Scenario, type Setup, withVariants } from "./scenario.ts";
import type { Draw } from "./scenario-draws.ts";
import { type Blueprint, setUp } from "./scenario-setup.ts";
import { independentGroups } from "./scenario-utility.ts";
import { own } from "./terms.ts";

/** A drawn scenario cannot be checked for every seed, so it is checked for this many. */
const SEEDS_CHECKED = 3;
const MAX_VARIANTS = 100;
/** The name of a scenario that gives itself none. */
export const UNNAMED = "scenario";
/** The most terms that may multiply each other. Their values are tried in combination. */
const MAX_LINKED_TERMS = 8;

const amount = z.number().min(-MAX_AMOUNT).max(MAX_AMOUNT);
const fields = z.record(z.string(), z.unknown());

const drawSchema: z.ZodType<Draw> = z.lazy(() =>
  z.union(
    [
      amount,
      z.string(),
      z
        .strictObject({ between: z.tuple([amount, amount]), step: amount.positive().optional() })
        .refine(({ between }) => between[0] <= between[1], "must give the lower end first."),
      z.strictObject({ oneOf: z.array(z.unknown()).min(1) }),
      z.strictObject({ shuffle: z.array(drawSchema) }),
      z.strictObject({ sum: z.array(drawSchema) }),
    ],
    "must be a number, a $name, or one of `between: [low, high]`, `oneOf`, `shuffle` and `sum` with a list.",
  ),
);
const drawsSchema = z.record(z.string(), drawSchema).optional();

const numberIssue = strictFields({
  unit: z.string().optional(),
  min: amount.optional(),
  max: amount.optional(),
  step: amount.positive().optional(),
  per: z.array(z.string()).optional(),
});

const blueprintSchema = strictFields({
  context: z
    .looseObject({
      roles: z.array(z.string()).optional(),
      title: z.string().optional(),
      currency: mandateFields.shape.currency,
      listPrice: mandateFields.shape.listPrice,
      maxTurns: mandateFields.shape.maxTurns,
      issues: z
        .record(
          z.string(),
          z.union(
            [z.array(z.string()).min(1).max(MAX_OPTIONS), numberIssue],
            "must be a list of options, each as text, or {unit, min, max, step}.",
          ),
        )
        .optional(),
      items: z.record(z.string(), z.int().min(0)).optional(),
    })
    .optional(),
  mandates: z
    .record(mandateFields.shape.role, mandateFields.partial({ role: true }))
    .refine((mandates) => Object.keys(mandates).length === 2, "must hold two mandates, one for each role."),
  weights: z.record(z.string(), z.array(amount.min(0, "must not be negative."))).optional(),
  utility: z.enum(["surplus", "range", "points", "worth"]).optional(),
  noDeal: amount.optional(),
  informed: z.array(z.string()).optional(),
  told: z.record(z.string(), fields).optional(),
  opener: z.string().optional(),
});

/** A scenario file. The scenario and each of its variants must make a playable game. */
export const scenarioSchema: z.ZodType<Scenario> = z
  .looseObject({
    version: z.literal(1, "must be 1, the only version of this format so far.").optional(),
    name: z.string().min(1).default(UNNAMED),
    description: z.string().optional(),
    draws: drawsSchema,
    variants: z
      .record(z.string(), z.looseObject({ draws: drawsSchema }))
      .refine((all) => Object.keys(all).length <= MAX_VARIANTS, `has more than ${MAX_VARIANTS} variants.`)
      .default({}),
  })
  .transform(({ version: _, name, description, variants, ...template }, context) => {
    const scenario: Scenario = { name, description, template, variants };
    const problems = problemsOf(scenario);
    for (const { path, message } of problems.length > 0 ? problems : variantProblems(scenario)) {
      context.addIssue({ code: "custom", path: [...path], message });
    }
    return scenario;
  });

function variantProblems(scenario: Scenario): Problem[] {
  return Object.keys(scenario.variants).flatMap((name): Problem[] => {
    if (!/^[\w-]+$/.test(name)) return [problem(["variants", name], "must be named with letters, digits and hyphens.")];
    const problems = problemsOf(withVariants(scenario, [name]));
    return problems.map(({ path, message }) => problem(["variants", name, ...path], message));
  });
}

function problemsOf(scenario: Scenario): Problem[] {
  for (let seed = 0; seed < (isDrawn(scenario) ? SEEDS_CHECKED : 1); seed++) {
    const drawn = drawBlueprint(scenario.template, seed);
    const result = validate(blueprintSchema, drawn);
    if ("problems" in result) return result.problems.map((found) => withDrawHint(found, drawn));
    const blueprint = result.value as Blueprint;
    const early = [...roleProblems(blueprint), ...writtenProblems(blueprint)];
    const problems = early.length > 0 ? early : setupProblems(setUp(scenario.name, blueprint));
    if (problems.length > 0) return problems;
  }
  return [];
}

function withDrawHint(found: Problem, drawn: unknown): Problem {
  const value = found.path.reduce((data, key) => (isRecord(data) ? own(data, String(key)) : undefined), drawn);
  if (typeof value !== "string" || !value.startsWith("$")) return found;
  return problem(found.path, `"${value}" names nothing under \`draws\`. Write amounts as plain numbers.`);
}

function roleProblems({ mandates, context, weights, informed, told, opener }: Blueprint): Problem[] {
  const roles = Object.keys(mandates);
  const uses = { weights: Object.keys(weights ?? {}), told: Object.keys(told ?? {}), informed, opener };
  const problems = Object.entries(uses).flatMap(([field, named]) =>
    [named ?? []]
      .flat()
      .filter((role) => !roles.includes(role))
      .map((role) => problem([field], `"${role}" has no mandate. ${suggestion(role, roles)}`)),
  );
  const listed = context?.roles ?? roles;
  if (listed.length !== 2 || !roles.every((role) => listed.includes(role))) {
    problems.push(problem(["context", "roles"], `must list the roles of the mandates: ${listOf(roles)}.`));
  }
  return problems;
}

/** Faults that would make a set-up meaningless, so they are looked for before one is made. */
function writtenProblems({ mandates, weights, context }: Blueprint): Problem[] {
  const problems = Object.entries(mandates).flatMap(([role, { terms }]) => {
    const notNumbers = Object.entries(terms).flatMap(([name, term]) =>
      (["target", "default"] as const)
        .filter((field) => !isOptionTerm(term) && typeof term[field] === "string")
        .map((field) => problem(["mandates", role, "terms", name, field], "must be a number, or the $name of a draw.")),
    );
    const given = own(weights, role);
    const count = Object.keys(terms).length;
    if (given === undefined || (given.length === count && given.some((weight) => weight > 0))) return notNumbers;
    return [...notNumbers, problem(["weights", role], `must hold ${count} numbers, one for each term, not all 0.`)];
  });
  const parties = Object.entries(mandates).map(([role, mandate]) => ({ ...mandate, role }));
  const issues = Object.fromEntries(parties.flatMap(({ terms }) => Object.keys(terms).map((name) => [name, {}])));
  if (independentGroups({ roles: [], issues }, parties).some((group) => group.length > MAX_LINKED_TERMS)) {
    problems.push(problem(["mandates"], `more than ${MAX_LINKED_TERMS} terms are linked by \`per\`.`));
  }
  if (context?.items && context.issues) problems.push(problem(["context"], "has both `issues` and `items`. Keep one."));
  return problems;
}

function setupProblems(setup: Setup): Problem[] {
  return Object.entries(setup.mandates).flatMap(([role, mandate]) =>
    [...mandateProblems(mandate), ...mismatchesOf(setup, mandate)].map(({ path, message }) =>
      problem(["mandates", role, ...path], message),
    ),
  );
}

/** Where a mandate and the public issues describe different games. */
function mismatchesOf({ context }: Setup, mandate: Mandate): Problem[] {
  const issues = issuesOf(context);
  const strays = Object.keys(mandate.terms)
    .filter((name) => own(issues, name) === undefined)
    .map((name) => problem(["terms", name], `is not one of the issues. ${suggestion(name, Object.keys(issues))}`));
  const misfits = Object.entries(issues).flatMap(([name, issue]): Problem[] => {
    const term = own(mandate.terms, name);
    if (term === undefined) return [problem(["terms"], `leaves out ${name}. Both sides need every term.`)];
    if (!isOptionIssue(issue)) return isOptionTerm(term) ? [problem(["terms", name], "must be a number term.")] : [];
    const options = new Set(isOptionTerm(term) ? Object.keys(term.options) : []);
    if (options.size === issue.length && issue.every((option) => options.has(option))) return [];
    return [problem(["terms", name], `must have exactly these \`options\`: ${listOf(issue.slice(0, 20))}.`)];
  });
  const isForeign = mandate.currency !== undefined && mandate.currency !== context.currency;
  return [...strays, ...misfits, ...(isForeign ? [problem(["currency"], `must be ${context.currency}.`)] : [])];
}

function problem(path: Problem["path"], message: string): Problem {
  return { path, message };
}
