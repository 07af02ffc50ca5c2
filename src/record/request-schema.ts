import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { parseOrRefuse } from "../base/fields.ts";
import { isRecord } from "../base/is-record.ts";
import { contextOf } from "../deal/context.ts";
import { mandateSchema } from "../deal/mandate-schema.ts";
import { parseTranscript } from "./transcript-schema.ts";
import { PUBLIC_ACTS } from "./turn.ts";
import { type AgentRequest, impliedRoles } from "./view.ts";

const requestSchema = z.object({
  id: z.union([z.string(), z.number().transform(String)], "must be text.").nullish(),
  you: z.string().min(1, "must name a role."),
  mandate: mandateSchema,
  maxTurns: z.int().positive("must be 1 or more.").nullish(),
  acts: z.array(z.enum(PUBLIC_ACTS)).min(1, "must list at least one act.").nullish(),
  seed: z.number().nullish(),
  refused: z.string().nullish(),
  context: z.looseObject({}).nullish(),
  turns: z.array(z.looseObject({ speaker: z.string() })),
});

/** Checks a request of the agent protocol. A null counts as absent. Throws an `InputError` that names the field. */
export function parseRequest(input: unknown): AgentRequest {
  if (!isRecord(input))
    throw new InputError("bad_request", "A request is a JSON object with `you`, `mandate` and `turns`.");
  const withRole = isRecord(input.mandate) ? { ...input, mandate: { role: input.you, ...input.mandate } } : input;
  const { context: told, ...request } = parseOrRefuse(requestSchema, withRole, "bad_request");
  const { id, you, mandate, maxTurns, acts, seed, refused, turns } = request;
  const roles = told?.roles ?? impliedRoles(request);
  const transcript = parseTranscript({ context: { ...contextOf(mandate), ...told, roles }, turns });
  if (!transcript.context.roles.includes(you))
    throw new InputError("bad_request", `you: "${you}" is not among context.roles.`);
  return {
    id: id ?? "",
    you,
    mandate,
    maxTurns: maxTurns ?? undefined,
    acts: acts ?? undefined,
    seed: seed ?? undefined,
    refused: refused ?? undefined,
    context: transcript.context,
    // Lines are what the desk reads from words. A request that could state them could hide a fee from the guard.
    turns: transcript.turns.map(({ quotes: _quotes, standsAlone: _alone, ...turn }) => turn),
  };
}
