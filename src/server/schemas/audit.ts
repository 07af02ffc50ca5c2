import { z } from "zod";
import type { AuditReply } from "../../web/api/audit-reply.ts";
import { verdictFields } from "./verdict.ts";

export const auditReply: z.ZodType<AuditReply> = z
  .object({
    negotiations: z.int(),
    broken: z.int().describe("Negotiations with at least one finding."),
    unchecked: z.int().describe("Of the others, those in which something could not be checked."),
    notUnderstood: z.int().describe("Negotiations in which something that a party said or did was not understood."),
    toolMap: z
      .string()
      .nullable()
      .describe("Where tools were not understood: a map of them in YAML, to edit and send as `tools`."),
    rules: z.array(z.object({ name: z.string(), summary: z.string(), broken: z.int(), unchecked: z.int() })),
    unreadable: z.int().describe("Records that could not be read, and so went unaudited."),
    errors: z.array(z.object({ line: z.int(), error: z.string() })).describe("The first of those, with the cause."),
    report: z.string().nullable().describe("The path of the HTML report, if one was asked for."),
    results: z.array(
      z.object({
        id: z.string(),
        agreed: z.boolean(),
        deal: z.record(z.string(), z.unknown()).nullable(),
        ...verdictFields,
      }),
    ),
  })
  .meta({ id: "Audit" });
