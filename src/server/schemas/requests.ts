import { z } from "zod";
import { strictFields } from "../../base/fields.ts";
import { givenMandate, instant, oneLine, publicAct, terms } from "./basics.ts";

const MAX_PACKAGES = 10;

export const openingFields = {
  mandate: givenMandate,
  counterpartName: oneLine.optional().describe("What to call the other side."),
  style: strictFields({
    channel: z.enum(["chat", "email"]).optional(),
    tone: z.enum(["warm", "neutral", "firm"]).optional(),
  }).optional(),
};

export const messageFields = {
  text: z.string().default(""),
  act: publicAct.optional().describe("The move as data. Without it and `offer`, the move is read from the text."),
  offer: terms.optional(),
  packages: z.array(terms).max(MAX_PACKAGES).optional().describe("Other offers beside `offer`."),
  tentative: z.boolean().optional().describe("Subject to someone's approval."),
  expiresAt: instant.optional(),
};
