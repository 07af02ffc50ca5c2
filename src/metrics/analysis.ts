import { z } from "zod";
import { strictFields } from "../base/fields.ts";

const name = z.string().min(1).max(200);
const sentence = z.string().min(1).max(1000);
const level = z.union([name, z.number()]);

const sliceFields = {
  agent: name.optional(),
  role: name.optional(),
  scenario: name.optional(),
  condition: name.optional(),
  /** Levels of factors, such as `{ guard: off }`. */
  where: z.record(name, level).optional(),
};

const sideFields = {
  /** The difference is the first less the second. */
  agents: z.tuple([name, name]).optional(),
  conditions: z.tuple([name, name]).optional(),
  factor: name.optional(),
  levels: z.tuple([level, level]).optional(),
};

type Sides = z.infer<z.ZodObject<typeof sideFields>>;

const ONE_PAIR = "must give one of `agents: [a, b]`, `conditions: [a, b]`, or `factor` with `levels: [a, b]`.";

function hasOnePair({ agents, conditions, factor, levels }: Sides): boolean {
  return [agents, conditions, levels].filter(Boolean).length === 1 && (factor === undefined) === (levels === undefined);
}

function namesSides({ agents, conditions, factor, levels }: Sides): boolean {
  return (agents ?? conditions ?? factor ?? levels) !== undefined;
}

const comparisonSchema = strictFields({ metric: name, ...sideFields, ...sliceFields }).refine(hasOnePair, ONE_PAIR);

const publishedSchema = strictFields({
  /** Who or what was measured, such as "eight models, with a user". */
  label: sentence,
  /** A number in the metric's own unit (a rate runs from 0 to 1), or words such as "3.0–17.3%". */
  value: z.union([z.number(), sentence]),
  source: sentence,
  /** Taken from someone else's account of the paper. */
  secondHand: z.boolean().optional(),
  /** The metric of ours that it stands beside, and the seats that ours is taken from. */
  metric: name.optional(),
  ...sliceFields,
  /** With two sides, ours is their paired difference, and not a mean. */
  ...sideFields,
  note: sentence.optional(),
}).refine((figure) => !namesSides(figure) || hasOnePair(figure), ONE_PAIR);

const measureSchema = strictFields({
  label: sentence,
  unit: z.enum(["rate", "share", "number"]).optional(),
  better: z.enum(["high", "low"]).optional(),
  about: sentence.optional(),
});

/** The `analysis` section of a study: what its report leads with. Every metric is computed whatever it says. */
export const analysisSchema = strictFields({
  question: sentence.optional(),
  /** The leaderboard's columns. The first ranks it. */
  metrics: z.array(name).min(1).max(8).optional(),
  /** Paired comparisons, corrected together. The first makes the finding. */
  compare: z.array(comparisonSchema).max(200).optional(),
  published: z.array(publishedSchema).max(200).optional(),
  /** Names and units for the study's own `scores`. */
  measures: z.record(name, measureSchema).optional(),
});

export type Analysis = z.infer<typeof analysisSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
export type Published = z.infer<typeof publishedSchema>;

/** Some of the seats played. */
export type Slice = Pick<Comparison, keyof typeof sliceFields>;

/** The comparison that a published figure stands beside, if it is a difference. */
export function comparisonOf(figure: Published): Comparison | undefined {
  const { label, value, source, secondHand, note, metric, ...rest } = figure;
  return metric !== undefined && namesSides(rest) ? { metric, ...rest } : undefined;
}
