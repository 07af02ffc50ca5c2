import { z } from "zod";
import { type Problem, strictFields, validate, withKnownKeys } from "../../base/fields.ts";
import { isRecord } from "../../base/is-record.ts";
import { MAX_AMOUNT, MAX_TERM_OPTIONS, mandateFields, partialMandateSchema } from "../mandate-schema.ts";
import { own } from "../terms.ts";
import { currencyOfSign } from "../written-amount.ts";
import { type Draw, mentionsADraw } from "./draws.ts";
import { blueprintProblems, problemAt, problemsWithin } from "./problems.ts";
import { drawBlueprint, isDrawn, type Scenario, withVariants } from "./scenario.ts";
import type { Blueprint } from "./setup.ts";

/** A drawn scenario cannot be checked for every seed, so it is checked for this many. */
const SEEDS_CHECKED = 3;
const MAX_VARIANTS = 100;
const MAX_DRAWS = 500;
/** The name of a scenario that gives itself none. */
export const UNNAMED = "scenario";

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
const drawsSchema = z
  .record(z.string(), drawSchema)
  .refine((all) => Object.keys(all).length <= MAX_DRAWS, `has more than ${MAX_DRAWS} draws.`)
  .optional();

const numberIssue = strictFields({
  unit: z.string().optional(),
  min: amount.optional(),
  max: amount.optional(),
  step: amount.positive().optional(),
  per: z.array(z.string()).optional(),
});

const contextSchema = z.looseObject({
  roles: z.array(z.string()).optional(),
  title: z.string().optional(),
  currency: mandateFields.shape.currency,
  listPrice: mandateFields.shape.listPrice,
  maxTurns: mandateFields.shape.maxTurns,
  issues: z
    .record(
      z.string(),
      z.union(
        [z.array(z.string()).min(1).max(MAX_TERM_OPTIONS), numberIssue],
        "must be a list of options, each as text, or {unit, min, max, step}.",
      ),
    )
    .optional(),
  items: z.record(z.string(), z.int().min(0)).optional(),
});

const blueprintSchema = strictFields({
  context: contextSchema.optional(),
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

const fileSchema = z.looseObject({
  version: z.literal(1, "must be 1, the only version of this format so far.").optional(),
  name: z.string().min(1).default(UNNAMED),
  description: z.string().optional(),
  draws: drawsSchema,
  variants: z
    .record(z.string(), z.looseObject({ draws: drawsSchema }))
    .refine((all) => Object.keys(all).length <= MAX_VARIANTS, `has more than ${MAX_VARIANTS} variants.`)
    .default({}),
});

/** The fields of a scenario file, for JSON Schema. */
export const scenarioFields = fileSchema.extend(blueprintSchema.shape).partial();

/** A scenario file. The scenario and each of its variants must make a playable game. */
export const scenarioSchema: z.ZodType<Scenario> = z
  .preprocess(tidied, fileSchema)
  .transform(({ version: _, name, description, variants, ...template }, context) => {
    const scenario: Scenario = { name, description, template, variants };
    const problems = problemsOf(scenario);
    raise(context, problems.length > 0 ? problems : variantProblems(scenario));
    return scenario;
  });

function raise(context: z.RefinementCtx, problems: readonly Problem[]): void {
  for (const { path, message } of problems) context.addIssue({ code: "custom", path: [...path], message });
}

/** Forgives letter case in the headings, and reads each mandate that draws nothing as a mandate file is read. */
function tidied(raw: unknown, context: z.RefinementCtx): unknown {
  if (!isRecord(raw)) return raw;
  const file = withKnownKeys(raw, [...Object.keys(fileSchema.shape), ...Object.keys(blueprintSchema.shape)]);
  if (isRecord(file.context)) file.context = tidiedContext(file.context);
  if (!isRecord(file.mandates)) return file;
  const currency = isRecord(file.context) && file.weights === undefined ? file.context.currency : undefined;
  const mandates = Object.entries(file.mandates).map(([role, mandate]) => {
    if (!isRecord(mandate) || mentionsADraw([currency, mandate])) return [role, mandate];
    const result = validate(partialMandateSchema, currency === undefined ? mandate : { currency, ...mandate });
    if ("value" in result) return [role, result.value];
    raise(context, problemsWithin(["mandates", role], result.problems));
    return [role, mandate];
  });
  return { ...file, mandates: Object.fromEntries(mandates) };
}

function tidiedContext(raw: Record<string, unknown>): Record<string, unknown> {
  const context = withKnownKeys(raw, Object.keys(contextSchema.shape));
  const { currency } = context;
  return typeof currency === "string" && !mentionsADraw(currency)
    ? { ...context, currency: currencyOfSign(currency) }
    : context;
}

function variantProblems(scenario: Scenario): Problem[] {
  return Object.keys(scenario.variants).flatMap((name): Problem[] => {
    if (!/^[\w-]+$/.test(name))
      return [problemAt(["variants", name], "must be named with letters, digits and hyphens.")];
    return problemsWithin(["variants", name], problemsOf(withVariants(scenario, [name])));
  });
}

function problemsOf(scenario: Scenario): Problem[] {
  for (let seed = 0; seed < (isDrawn(scenario) ? SEEDS_CHECKED : 1); seed++) {
    const drawn = drawBlueprint(scenario.template, seed);
    const result = validate(blueprintSchema, drawn);
    if ("problems" in result) return result.problems.map((found) => withHint(found, drawn));
    const problems = blueprintProblems(scenario.name, result.value as Blueprint);
    if (problems.length > 0) return problems;
  }
  return [];
}

function withHint(found: Problem, drawn: unknown): Problem {
  const value = found.path.reduce((data, key) => (isRecord(data) ? own(data, String(key)) : undefined), drawn);
  if (typeof value !== "string" || !/^[\d$]/.test(value)) return found;
  if (mentionsADraw(value)) return problemAt(found.path, `"${value}" names nothing under \`draws\`.`);
  const fix = /^\d+\.\d{3}$/.test(value) ? `${value.replace(".", "")} or ${value}0` : "digits and a decimal point only";
  return found.message === "must be a number."
    ? problemAt(found.path, `"${value}" is not plain enough here. Write ${fix}.`)
    : found;
}
