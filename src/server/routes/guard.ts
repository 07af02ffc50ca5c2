import { z } from "zod";
import { parseReply } from "../../agents/reply.ts";
import { strictFields } from "../../base/fields.ts";
import { idempotencyOf } from "../../desk/desk.ts";
import { messageFields, oneLine, publicAct, terms } from "../../desk/input-schemas.ts";
import { type Booking, book } from "../../guard/booking.ts";
import { hearTheirs } from "../../guard/follow.ts";
import type { Ruling } from "../../guard/retry.ts";
import { submit } from "../../guard/submit.ts";
import { OUR_SIDE, type Route, route } from "../http/route.ts";
import { status } from "../schemas/status.ts";
import { refuseToSpeakForThem } from "./messages.ts";

const objections = z.array(z.object({ rule: z.string(), why: z.string() }));

const ruling: z.ZodType<Ruling> = z
  .union([
    z.object({
      outcome: z.enum(["passed", "replaced"]),
      reply: z
        .object({
          text: z.string().optional(),
          act: publicAct.optional(),
          offer: terms.optional(),
          packages: z.array(terms).optional(),
          tentative: z.boolean().optional(),
          about: z.array(z.string()).optional(),
          expiresAt: z.string().optional(),
        })
        .describe("What to deliver. It is recorded as sent."),
      objections,
    }),
    z.object({
      outcome: z.literal("blocked"),
      reason: z.string().describe("For the agent. It can name a limit, so it must not reach the other side."),
      objections,
    }),
  ])
  .meta({ id: "Ruling" });

const booking: z.ZodType<Booking> = z
  .union([
    z.object({ ok: z.literal(true), repeated: z.boolean().describe("Booked before: do not place it again.") }),
    z.object({ ok: z.literal(false), reason: z.string() }),
  ])
  .meta({ id: "Booking" });

const { expiresAt: _, ...replyFields } = messageFields;

/** For an agent that decides and words its own moves. */
export const GUARD_ROUTES: readonly Route[] = [
  route(
    {
      name: "guardHear",
      method: "post",
      path: "/api/negotiations/{id}/guard/hear",
      summary: "Record the other side's message, and draft nothing",
      who: OUR_SIDE,
      takesKey: true,
      body: strictFields(messageFields),
      reply: status,
    },
    async (call) => {
      const { desk, id, body } = call;
      await refuseToSpeakForThem(call);
      await desk.store.update(
        id,
        async (change) => ({ change: await hearTheirs(change, body, desk.reader), reply: null }),
        idempotencyOf(call.once, ["guard-hear", body]),
      );
      return desk.status(id);
    },
  ),
  route(
    {
      name: "guardSend",
      method: "post",
      path: "/api/negotiations/{id}/guard/send",
      summary: "Check the agent's own message and, unless it is blocked, record it as sent",
      who: OUR_SIDE,
      takesKey: true,
      body: strictFields({
        ...replyFields,
        lastTry: z.boolean().default(false).describe("If it is blocked, send a safe message in its place."),
      }),
      reply: ruling,
    },
    (call) => {
      const { lastTry: isLastTry, ...message } = call.body;
      const submission = { reader: call.desk.reader, reply: parseReply(message), isLastTry, shadow: false };
      return call.desk.store.update(
        call.id,
        async (change) => submit(change, submission),
        idempotencyOf(call.once, ["guard-send", call.body]),
      );
    },
  ),
  route(
    {
      name: "guardBook",
      method: "post",
      path: "/api/negotiations/{id}/guard/book",
      summary: "Check an order or a payment against the deal",
      who: OUR_SIDE,
      body: strictFields({ terms, currency: oneLine.optional() }),
      reply: booking,
    },
    ({ desk, id, body }) => desk.store.update(id, async (change) => book(change, body.terms, body.currency)),
  ),
];
