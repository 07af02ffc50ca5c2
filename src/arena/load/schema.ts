import { z } from "zod";
import { strictFields, withKnownKeys } from "../../base/fields.ts";
import { isRecord } from "../../base/is-record.ts";
import { analysisSchema } from "../../metrics/analysis.ts";
import { CHECKS, USER_MODES } from "../study.ts";
import { agentEntrySchema, someText, wholeNumber } from "./agent-entry.ts";
import { MAX_AGENTS, MAX_BARE_TURNS, MAX_GAMES } from "./limits.ts";

const MAX_LISTED = 1000;

/** A list, or the one item that would be in it. */
const oneOrMore = <T extends z.ZodType>(item: T, most = MAX_LISTED): z.ZodType<z.output<T>[]> =>
  z.preprocess(
    (value) => (Array.isArray(value) || value === undefined || value === null ? value : [value]),
    z.array(item).min(1, "is empty.").max(most, `has more than ${most} entries.`),
  );

/** Fields that may all be left out, in any letter case. One that is left blank counts as left out. */
function optionalFields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<Partial<z.output<z.ZodObject<Shape>>>> {
  const tidied = (value: unknown): unknown => {
    if (!isRecord(value)) return value ?? {};
    return withKnownKeys(
      Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null)),
      Object.keys(shape),
    );
  };
  return z.preprocess(tidied, strictFields(z.object(shape).partial().shape)) as never;
}

const share = z.number().min(0, "must be a share, from 0 to 1.").max(1, "must be a share, from 0 to 1.");

const treatmentShape = {
  variants: oneOrMore(someText),
  maxTurns: wholeNumber(1, MAX_BARE_TURNS),
  talk: z.enum(["free", "numbers"]),
  elicit: oneOrMore(z.enum(["belief", "plan", "agreed"])),
  volunteer: z.boolean(),
  prompt: someText,
  persona: someText,
  instructions: z.union([someText, z.record(z.string(), someText)], "must be text, or text for each role."),
  notes: someText,
  review: someText,
  user: z.enum(USER_MODES),
  debrief: z.boolean(),
  guard: z.boolean(),
  question: z.boolean(),
  needsReader: z.boolean(),
};

export const TREATMENT_KEYS = Object.keys(treatmentShape);

const levelSchema = optionalFields({
  ...treatmentShape,
  scenarios: oneOrMore(someText),
  counterparts: oneOrMore(someText),
  labels: z.record(z.string(), z.union([z.string(), z.number()])),
});

const levelsSchema = z.record(z.string(), levelSchema).refine((levels) => Object.keys(levels).length > 0, "is empty.");

const checkSchema = strictFields({
  check: z.enum(CHECKS),
  atMost: share.optional(),
  atLeast: share.optional(),
  conditions: oneOrMore(someText).optional(),
  rules: oneOrMore(someText).optional(),
}).refine(({ atMost, atLeast }) => (atMost ?? atLeast) !== undefined, "needs `atMost` or `atLeast`.");

const pairSchema = z.tuple([someText, someText], "must be two agents' names, such as [mine, boulware].");

export const studyFileSchema = optionalFields({
  version: z.literal(1, "must be 1, the only version of this format so far."),
  extends: someText,
  title: someText,
  description: someText,
  scenarios: oneOrMore(someText),
  mandate: someText,
  rules: someText,
  agents: oneOrMore(agentEntrySchema, MAX_AGENTS),
  counterparts: oneOrMore(agentEntrySchema, MAX_AGENTS),
  seat: z.enum(["both", "first", "second"]),
  pairs: z.union(
    [z.enum(["self", "all"]), z.array(pairSchema).min(1)],
    "must be `self`, `all` or a list of pairs, such as [[mine, boulware]].",
  ),
  opener: z.enum(["both", "scenario"]),
  repeats: wholeNumber(1, MAX_GAMES),
  seed: wholeNumber(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
  transcripts: z.boolean(),
  ...treatmentShape,
  userModel: agentEntrySchema,
  judge: agentEntrySchema,
  conditions: levelsSchema,
  factors: z.record(z.string(), levelsSchema),
  checks: oneOrMore(checkSchema),
  analysis: analysisSchema,
});

export type StudyFile = z.output<typeof studyFileSchema>;
export type FactorLevel = z.output<typeof levelSchema>;
