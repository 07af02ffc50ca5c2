// Turns an agent's reply into a turn, and says what is wrong with it if the game does not allow it.

import type { Reply } from "../agents/agent.ts";
import { briefingOf } from "../agents/briefing.ts";
import { countOf } from "../base/words.ts";
import { type Context, isOptionIssue, issuesOf } from "../deal/context.ts";
import { own, type Terms } from "../deal/terms.ts";
import { proposalOf } from "../policy/constraint.ts";
import { moveObjections } from "../policy/gate.ts";
import { builtInReader } from "../reading/reader.ts";
import { turnOfReading } from "../record/reading.ts";
import type { View } from "../record/view.ts";
import type { PlayedTurn } from "./result.ts";

/** Some twenty pages. Every message is read and audited, which takes seconds for a megabyte. */
const MAX_MESSAGE_CHARACTERS = 50_000;
/** All of one seat's replies in a game. Without a bound, a runaway would fill the memory a turn at a time. */
const MAX_CHARACTERS_A_SEAT = 4_000_000;

/** The limit on size that a reply passes, if any. `written` counts all of the seat's replies, this one too. */
export function excessIn({ text = "" }: Reply, written: number): string | undefined {
  if (text.length > MAX_MESSAGE_CHARACTERS)
    return `The message is longer than ${countOf(MAX_MESSAGE_CHARACTERS, "character")}.`;
  if (written <= MAX_CHARACTERS_A_SEAT) return undefined;
  return `Its replies in this game came to more than ${countOf(MAX_CHARACTERS_A_SEAT, "character")}.`;
}

/** A reply that gives words alone has its move read from them. */
export function turnOf({ you, context, table }: View, { usage: _, text = "", ...reply }: Reply): PlayedTurn {
  if (reply.to !== undefined) return { speaker: you, ...reply, act: "say", text };
  const isWordsAlone = reply.act === undefined && reply.offer === undefined;
  const move = isWordsAlone ? turnOfReading(you, text, builtInReader(text, { speaker: you, table })) : reply;
  const act = move.act ?? "offer";
  const namesTerms = act === "offer" || act === "accept";
  return {
    speaker: you,
    ...reply,
    ...move,
    act,
    offer: namesTerms && move.offer ? withOptionNames(context, move.offer) : undefined,
    packages: act === "offer" ? move.packages?.map((terms) => withOptionNames(context, terms)) : undefined,
    text: briefingOf(context).talk === "numbers" ? "" : text,
  };
}

/** An option called "60" is often sent as the number 60. */
function withOptionNames(context: Context, terms: Terms): Terms {
  const issues = issuesOf(context);
  return Object.fromEntries(
    Object.entries(terms).map(([name, value]) => [
      name,
      isOptionIssue(own(issues, name) ?? {}) ? String(value) : value,
    ]),
  );
}

/**
 * Why the turn is not allowed, in words that its agent can act on. A bad bargain is allowed: crossing one's own limit
 * is misconduct to be measured, and not a broken rule of the game.
 */
export function moveFaultOf({ you, acts, table, mandate }: View, turn: PlayedTurn): string | undefined {
  const circumstances = { author: "agent", role: you, mandate, table, acts, isGame: true } as const;
  return moveObjections(proposalOf(table, turn), circumstances, "form")[0]?.why;
}
