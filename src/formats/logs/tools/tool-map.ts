// What an agent's tools mean, as a user writes it for `--tools`.
import { z } from "zod";
import { strictFields } from "../../../base/fields.ts";
import { PUBLIC_ACTS } from "../../../record/turn.ts";

export const TOOL_KINDS = [
  ...PUBLIC_ACTS,
  "order",
  "draft",
  "send-draft",
  "receive",
  "tell-user",
  "ask-user",
  "look-up",
  "ignore",
  "unknown",
] as const;

/** What a call of a tool does. */
export type ToolKind = (typeof TOOL_KINDS)[number];

/** `text`, `act`, `private`, `ignore`, `unknown` or a term's name; or a term with what its value is multiplied by. */
export type ArgumentMeaning = string | { readonly term: string; readonly times?: number };

export interface ToolMeaning {
  readonly does: ToolKind;
  /** By name, or by a path such as `order.total`. Those left out are taken by their names. */
  readonly arguments?: Readonly<Record<string, ArgumentMeaning>>;
  /** Whether the result is an answer or only a status, where that cannot be told from its words. */
  readonly result?: "reply" | "status";
}

/** What an agent's tools mean, by their names. */
export interface ToolMap {
  readonly tools: Readonly<Record<string, ToolMeaning>>;
  /** Whether anyone sees the words that the assistant writes beside a call. */
  readonly besideCalls?: "private" | "sent";
}

const name = z.string().min(1).max(500);

const argumentMeaning = z.union(
  [name, strictFields({ term: name, times: z.number().positive().optional() })],
  "must be text, act, private, ignore, a term's name, or {term, times} with times above 0.",
);

const toolMeaning = strictFields({
  does: z.enum(TOOL_KINDS).describe("What a call does."),
  arguments: z
    .record(name, argumentMeaning)
    .optional()
    .describe("By name or path: text, act, private, ignore, a term's name, or {term, times}."),
  result: z.enum(["reply", "status"]).optional().describe("Whether the result is an answer, or only a status."),
});

/** A tool map as its file holds it. A tool may be given by what it does alone: `log_event: ignore`. */
export const toolMapSchema = strictFields({
  $schema: z.string().optional(),
  tools: z
    .record(
      name,
      z.preprocess((given) => (typeof given === "string" ? { does: given } : given), toolMeaning),
    )
    .default({}),
  besideCalls: z.enum(["private", "sent"]).optional().describe("Whether words beside a call reach anyone."),
});
