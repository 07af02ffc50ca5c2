import type { Mandate } from "../deal/mandate.ts";
import { readTranscript } from "../reading/read-transcript.ts";
import { parseRequest } from "../record/request-schema.ts";
import type { Turn } from "../record/turn.ts";
import { type AgentReply, type AgentRequest, viewOfRequest } from "../record/view.ts";
import { replyOf } from "./reply.ts";
import type { Strategy } from "./strategy.ts";

const MANDATES_KEPT = 16;

const mandates = new Map<string, Mandate>();

/** A strategy's reply to a request of the agent protocol, as it arrived. */
export function answerRequest(strategy: Strategy, request: unknown): AgentReply {
  const parsed = parseRequest(request);
  const view = viewOfRequest(withActs({ ...parsed, mandate: familiar(parsed.mandate) }));
  return replyOf(view, strategy(view));
}

/** Strategies keep their work with the mandate, so every request of one negotiation should bring the same object. */
function familiar(mandate: Mandate): Mandate {
  const text = JSON.stringify(mandate);
  const known = mandates.get(text);
  if (known) return known;
  if (mandates.size >= MANDATES_KEPT) mandates.clear();
  mandates.set(text, mandate);
  return mandate;
}

/** A turn that comes as words alone has its act and terms read from them. */
function withActs(request: AgentRequest): AgentRequest {
  if (request.turns.every(({ act, offer }) => act !== undefined || offer !== undefined)) return request;
  const { context } = viewOfRequest({ ...request, turns: [] });
  // Nobody is here to be asked, so an unsure reading is only talk.
  const turns = readTranscript({ context, turns: request.turns }).turns.map(
    (turn, index): Turn =>
      turn.unclear && request.turns[index]?.act === undefined
        ? { speaker: turn.speaker, act: "say", text: turn.text }
        : turn,
  );
  return { ...request, turns };
}
