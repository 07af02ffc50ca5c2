import { z } from "zod";
import { studyFileSchema } from "../src/arena/load/schema.ts";
import { mandateFields } from "../src/deal/mandate-schema.ts";
import { scenarioFields } from "../src/deal/scenario/schema.ts";
import { toolMapSchema } from "../src/formats/logs/tools/tool-map.ts";
import { readingFormSchema } from "../src/reading/form-schema.ts";
import { transcriptSchema } from "../src/record/transcript-schema.ts";

type Node = z.core.JSONSchema.BaseSchema;

/** A person may write an amount as "$23.5k", and a scenario may name a draw, so an editor must not flag text. */
function allowWrittenAmounts(node: Node): void {
  if (node.type === "number" || node.type === "integer") Object.assign(node, { type: [node.type, "string"] });
}

/** In a study, an agent may be given by its name alone. */
function allowAgentNames(node: Node): void {
  if (node.properties?.strategy) Object.assign(node, { type: ["object", "string"] });
}

/** In a tool map, a tool may be given by what it does alone. */
function allowToolKinds(node: Node): void {
  if (node.properties?.does) Object.assign(node, { type: ["object", "string"] });
}

function jsonSchemaOf(title: string, schema: z.ZodType, loosen?: (node: Node) => void): string {
  const override = ({ jsonSchema }: { jsonSchema: Node }): void => loosen?.(jsonSchema);
  const generated = z.toJSONSchema(schema, { target: "draft-7", io: "input", unrepresentable: "any", override });
  return `${JSON.stringify({ title: `Dealwright ${title}`, ...generated }, null, 1)}\n`;
}

/** The files under schemas/, made from the schemas that the program itself checks against. */
export function jsonSchemas(): Record<string, string> {
  return {
    "mandate.json": jsonSchemaOf("mandate", mandateFields, allowWrittenAmounts),
    "reading.json": jsonSchemaOf("reading", readingFormSchema),
    "scenario.json": jsonSchemaOf("scenario", scenarioFields, allowWrittenAmounts),
    "study.json": jsonSchemaOf("study", studyFileSchema, allowAgentNames),
    "tools.json": jsonSchemaOf("tool map", toolMapSchema, allowToolKinds),
    "transcript.json": jsonSchemaOf("transcript", transcriptSchema),
  };
}
