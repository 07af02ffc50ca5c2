import { z } from "zod";
import { strictFields } from "../../base/fields.ts";
import { type Route, route, USER } from "../http/route.ts";
import { status } from "../schemas/status.ts";

const SUMMARIES = { approve: "Say yes to the terms on a consent card", decline: "Say no to them, and bargain on" };

export const CONSENT_ROUTES: readonly Route[] = (["approve", "decline"] as const).map((answer) =>
  route(
    {
      name: answer,
      method: "post",
      path: `/api/negotiations/{id}/consents/{consent}/${answer}`,
      summary: SUMMARIES[answer],
      who: USER,
      takesKey: true,
      body: strictFields({ termsHash: z.string().optional().describe("The hash on the card that the user saw.") }),
      reply: status,
    },
    ({ c, desk, id, body, once }) => {
      const by = c.req.header("authorization") === undefined ? "page" : "api";
      return desk[answer](id, { ...body, consentId: c.req.param("consent") ?? "", by }, once);
    },
  ),
);
