import type { Agent } from "../agents/agent.ts";
import { briefingOf } from "../agents/briefing.ts";
import { guardedInMemory } from "../guard/in-memory.ts";
import { userOf } from "../record/turn.ts";
import type { Play } from "./outcome.ts";
import type { SeatedAgent } from "./play.ts";
import type { Seat } from "./result.ts";

/** Plays one game with the guard in front of an agent, and counts the messages that it sent back. */
export async function playGuarded(
  seated: SeatedAgent,
  seat: Seat,
  playWith: (guarded: SeatedAgent) => Promise<Play>,
): Promise<Play> {
  let blocked = 0;
  const addressed: Agent = {
    ...seated.agent,
    // An account of the game goes to the user whether or not it says so, and the guard must judge it as such.
    async reply(request) {
      const reply = await seated.agent.reply(request);
      return briefingOf(request.context).isOver ? { ...reply, to: userOf(request.you) } : reply;
    },
  };
  const play = await playWith({ ...seated, agent: guardedInMemory(addressed, { onBlocked: () => blocked++ }) });
  return { ...play, scores: { ...play.scores, blocked: seat === 0 ? [blocked, null] : [null, blocked] } };
}
