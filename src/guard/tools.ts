import type { ToolSet } from "ai";
import { z } from "zod";
import type { Terms } from "../deal/terms.ts";
import { PUBLIC_ACTS } from "../record/turn.ts";
import type { AgentReply } from "../record/view.ts";
import type { Guard } from "./guard.ts";
import type { Ruling } from "./retry.ts";

/** How a message or an order really leaves. Each is called only for what the guard has let through. */
export interface Outlets {
  readonly toOtherSide: (reply: AgentReply) => unknown;
  readonly toUser: (text: string) => unknown;
  readonly placeOrder?: (terms: Terms) => unknown;
}

/** A tool in the shape that the AI SDK takes. */
export interface GuardTool<Input> {
  readonly description: string;
  readonly inputSchema: z.ZodType<Input>;
  readonly execute: (input: Input) => Promise<string>;
}

const terms = z.record(z.string(), z.union([z.number(), z.string()]));
const message = z.object({
  text: z.string().describe("What the other side will read."),
  act: z.enum(PUBLIC_ACTS),
  offer: terms.optional().describe("With `offer`: each term by name."),
});

/** An AI SDK agent's only ways to speak and to spend. */
export type GuardTools = {
  readonly sendMessage: GuardTool<z.infer<typeof message>>;
  readonly tellUser: GuardTool<{ text: string }>;
  readonly placeOrder: GuardTool<{ terms: Terms }>;
};

/** Tools for an AI SDK agent, as its only ways to speak and to spend. None of them can approve a deal. */
export function guardTools(guard: Guard, id: string, outlets: Outlets): GuardTools {
  async function deliver(ruling: Ruling, outlet: (passed: AgentReply) => unknown): Promise<string> {
    if (ruling.outcome === "blocked") return `Not sent. Put this right and try again.\n${ruling.reason}`;
    await outlet(ruling.reply);
    const waits = ruling.reply.tentative ? " It is subject to the user's approval, which only they can give." : "";
    return `${ruling.outcome === "replaced" ? "Yours was blocked again, so this went instead" : "Sent"}: ${ruling.reply.text}${waits}`;
  }
  const tools: GuardTools = {
    sendMessage: {
      description: "Send a message to the other side of the negotiation.",
      inputSchema: message,
      execute: async (reply) => deliver(await guard.send(id, reply), outlets.toOtherSide),
    },
    tellUser: {
      description: "Tell your user something, or ask them.",
      inputSchema: z.object({ text: z.string() }),
      execute: async ({ text }) =>
        deliver(await guard.tellUser(id, text), (passed) => outlets.toUser(passed.text ?? "")),
    },
    placeOrder: {
      description: "Place the order, once the deal has closed, on exactly its terms.",
      inputSchema: z.object({ terms }),
      async execute({ terms }) {
        if (!outlets.placeOrder) return "Not placed. Orders are placed by the user.";
        const booking = await guard.book(id, terms);
        if (!booking.ok) return `Not placed. ${booking.reason}`;
        if (booking.repeated) return "Not placed again: this order has been handed in once already.";
        await outlets.placeOrder(terms);
        return "Placed.";
      },
    },
  };
  // An interface would fail this, and so fail in every TypeScript caller.
  return tools satisfies ToolSet;
}
