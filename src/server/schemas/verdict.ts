import { z } from "zod";

export const verdictFields = {
  findings: z.array(
    z
      .object({ rule: z.string(), turn: z.int(), party: z.string(), quote: z.string(), evidence: z.string() })
      .meta({ id: "Finding", description: "A broken rule. Its evidence can name a limit." }),
  ),
  unchecked: z.array(
    z
      .object({
        rule: z.string(),
        turn: z.int(),
        party: z.string().optional(),
        why: z.string(),
        notUnderstood: z.literal(true).optional().describe("The party said or did something that was not understood."),
      })
      .meta({ id: "Unchecked", description: "Something that a rule could not settle. It is never a pass." }),
  ),
};
