import { z } from "zod";
import type { History } from "../../desk/history.ts";
import { publicAct, side, terms } from "../../desk/input-schemas.ts";
import type { PlacedThread } from "../../language/thread/pasted.ts";
import { unreadSchema } from "../../record/quote-schema.ts";
import { orNull } from "./basics.ts";

export const history: z.ZodType<History> = z
  .object({
    messages: z.array(
      z.object({
        number: z.int(),
        from: side,
        text: z.string(),
        at: z.string().nullable(),
        act: publicAct,
        offer: orNull(terms),
        isUnclear: z.boolean(),
        isCorrected: z.boolean(),
        isInferred: z.boolean().describe("Nobody said that it went out, but they answered it."),
        unread: z.array(unreadSchema),
      }),
    ),
    drafts: z.array(z.string()).describe("Our drafts since the last message, newest first. Any may be marked as sent."),
    changes: z.array(z.object({ what: z.string(), at: z.string().nullable() })),
    blocked: z
      .array(
        z.object({
          at: z.string(),
          outcome: z.enum(["blocked", "would have been blocked"]).describe("In shadow mode it went out all the same."),
          turn: z.looseObject({
            speaker: z.string(),
            text: z.string(),
            act: publicAct.optional(),
            offer: terms.optional(),
          }),
          rules: z.array(z.string()),
          why: z.string().describe("As the agent is told. It can name a limit."),
        }),
      )
      .describe("The messages and bookings that the guard objected to."),
  })
  .meta({ id: "History", description: "The messages as they stand, and each time that something was put right." });

export const placedThread: z.ZodType<PlacedThread> = z
  .object({
    messages: z.array(
      z.object({
        sender: z.string().optional(),
        recipient: z.string().optional(),
        isInDoubt: z.boolean().optional(),
        side,
        isSideSure: z.boolean(),
        at: z.string().optional(),
        text: z.string(),
        is: z.enum(["new", "recorded", "draft", "reaction", "automatic", "forward"]),
        match: z.int().optional().describe("For `recorded`: its number in the history, less one."),
        isQuoted: z.boolean().optional(),
        unread: z.array(unreadSchema),
      }),
    ),
    questions: z.array(z.string()).describe("What is unsure of the sides or the order."),
  })
  .meta({ id: "PlacedThread", description: "How a paste would be taken, oldest message first." });
