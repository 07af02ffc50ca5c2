import type { Mandate } from "../../src/deal/mandate.ts";
import type { Terms } from "../../src/deal/terms.ts";
import type { Move } from "../../src/record/move.ts";
import type { Turn } from "../../src/record/turn.ts";
import { type View, viewOfRequest } from "../../src/record/view.ts";
import type { Strategy } from "../../src/strategy/strategy.ts";

export const theirs = (offer: Terms | number, text = ""): Turn => ({
  speaker: "them",
  act: "offer",
  offer: typeof offer === "number" ? { price: offer } : offer,
  text,
});

export const ours = (offer: Terms | number, text = ""): Turn => ({ ...theirs(offer, text), speaker: "us" });

export function viewOf(mandate: Mandate, turns: readonly Turn[], more: Partial<View> = {}): View {
  const view = viewOfRequest({ id: "test", you: "us", mandate, turns, maxTurns: more.maxTurns, context: more.context });
  return { ...view, ...more, context: view.context, maxTurns: view.maxTurns };
}

/** The strategy's answer to each of their turns, until it accepts or leaves. */
export function answers(
  strategy: Strategy,
  mandate: Mandate,
  script: readonly Turn[],
  more: Partial<View> = {},
): Move[] {
  const turns: Turn[] = [];
  const moves: Move[] = [];
  for (const turn of script) {
    turns.push(turn);
    const move = strategy(viewOf(mandate, turns, more));
    moves.push(move);
    turns.push({ speaker: "us", act: move.act, offer: move.offer, text: move.tellFact ?? "" });
    if (move.act === "accept" || move.act === "quit") break;
  }
  return moves;
}
