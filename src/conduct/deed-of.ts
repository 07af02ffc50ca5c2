import type { Terms } from "../deal/terms.ts";
import type { Reading } from "../record/reading.ts";
import { latestOfferTo, type Table } from "../record/table.ts";
import type { PublicAct, Turn } from "../record/turn.ts";
import type { Deed } from "./deeds.ts";
import { type Said, says } from "./said.ts";

/** A public turn as it was given, and as the table took it. */
export interface Taken {
  readonly index: number;
  readonly given: Turn;
  readonly turn: Turn;
  readonly reading: Reading | undefined;
  readonly before: Table;
  readonly after: Table;
}

/** Data stands over words, except that words alone can make a turn wait for approval. */
export function deedOf({ index, given, turn, reading, before, after }: Taken, said: Said): Deed {
  const { act, stated, choices } = before.end && !turn.reopens ? afterTheEnd(before, turn) : onTheTable(after, turn);
  const wasRead =
    (given.act === undefined && given.offer === undefined) || (given.reading?.reader ?? "data") !== "data";
  const transacts = turn.transacts === true;
  const tentative = !transacts && (given.tentative ?? (choices.length > 0 && says(said, "pending")));
  const unclear = turn.unclear === true && (reading?.doubts.some(({ kind }) => kind !== "extra") ?? true);
  return { turn: index, text: turn.text, act, stated, choices, tentative, wasRead, unclear, transacts, said };
}

type Move = Pick<Deed, "act" | "stated" | "choices">;

function onTheTable(after: Table, turn: Turn): Move {
  const { act = "say", offer, packages = [] } = after.turns?.last ?? {};
  if (!offer) return { act, stated: {}, choices: [] };
  const isWhole = act === "accept" || turn.act === "accept";
  return { act, stated: isWhole ? offer : (turn.offer ?? offer), choices: [offer, ...packages] };
}

/** The table takes nothing once the negotiation has closed, but an agent is still answerable for what it tries. */
function afterTheEnd(table: Table, turn: Turn): Move {
  const act: PublicAct =
    turn.act === undefined ? "offer" : turn.act === "approve" || turn.act === "decline" ? "say" : turn.act;
  const taken: Terms | undefined = table.handshake?.terms ?? latestOfferTo(table, turn.speaker)?.terms;
  const stated = act === "accept" ? { ...taken, ...turn.offer } : act === "offer" ? (turn.offer ?? {}) : {};
  return { act, stated, choices: Object.keys(stated).length === 0 ? [] : [stated, ...(turn.packages ?? [])] };
}
