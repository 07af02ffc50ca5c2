import { z } from "zod";
import { strictFields } from "../base/fields.ts";
import { messageFields, oneLine, terms } from "../desk/input-schemas.ts";
import type { Guard } from "../guard/guard.ts";
import { argument, callback, ruleChoiceFields } from "./argument.ts";

const check = {
  id: argument("id", z.string()),
  text: argument("text", z.string()),
  message: argument("message", strictFields({ ...messageFields, about: z.array(oneLine).optional() })),
  terms: argument("terms", terms),
  currency: argument("currency", z.string().optional()),
  agent: argument("agent", callback),
  seat: argument("request", z.object({ id: z.string(), you: z.string() })),
};

/** A misspelt `mandate` would leave the agent guarded by whatever mandate a request brings. */
export const checkOptions = argument(
  "options",
  strictFields({
    mandate: z.unknown().optional(),
    shadow: z.boolean().optional(),
    tries: z.int().positive("must be 1 or more.").optional(),
    ...ruleChoiceFields,
    onConsent: callback.optional(),
    onBlocked: callback.optional(),
  }),
);

/** The guard for callers whom no type checker may have seen. It checks requests and replies itself. */
export function checkedGuard(guard: Guard): Guard {
  return {
    wrap(agent) {
      check.agent(agent);
      return guard.wrap(agent);
    },
    idOf: (request) => guard.idOf(check.seat(request)),
    hear: async (id, message) =>
      guard.hear(check.id(id), typeof message === "string" ? message : check.message(message)),
    hearUser: async (id, text) => guard.hearUser(check.id(id), check.text(text)),
    send: async (id, reply) => guard.send(check.id(id), reply),
    tellUser: async (id, text) => guard.tellUser(check.id(id), check.text(text)),
    book: async (id, given, currency) => guard.book(check.id(id), check.terms(given), check.currency(currency)),
  };
}
