import { readTranscript } from "../language/read-transcript.ts";
import { parseRequest } from "../record/request-schema.ts";
import type { Turn } from "../record/turn.ts";
import { type AgentReply, type AgentRequest, viewOfRequest } from "../record/view.ts";
import { replyOf } from "./reply.ts";
import type { Strategy } from "./strategy.ts";

/** A strategy's reply to a request of the agent protocol, as it arrived. */
export function answerRequest(strategy: Strategy, request: unknown): AgentReply {
  const view = viewOfRequest(withActs(parseRequest(request)));
  return replyOf(view, strategy(view));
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
