import { includesTerms, type Terms } from "../deal/terms.ts";
import { type Reading, turnOfReading } from "../language/reading.ts";
import { latestOfferTo, type Table } from "../record/table.ts";
import type { PublicAct, Turn } from "../record/turn.ts";
import type { Deed } from "./deeds.ts";
import { type Said, says } from "./statements/statement.ts";

export function isUnread(turn: Turn): boolean {
  return turn.act === undefined && turn.offer === undefined;
}

/** The turn as the record takes it. Data stands over words, except that words alone can make it wait for approval. */
export function recorded(turn: Turn, reading: Reading, ended: Table | undefined): Turn {
  if (!isUnread(turn)) return turn.tentative === undefined && reading.tentative ? { ...turn, tentative: true } : turn;
  const read = { ...turnOfReading(turn.speaker, turn.text, reading), ...turn, act: reading.act };
  return ended && reopens(ended, reading) ? { ...read, reopens: true } : read;
}

function reopens({ end, handshake }: Table, { act, offer }: Reading): boolean {
  if (end?.how === "walked-away") return act === "offer" || act === "accept";
  if (end?.how !== "agreed" || !handshake) return false;
  return offer ? !includesTerms(handshake.terms, offer) : act === "quit" || act === "withdraw" || act === "reject";
}

interface Step {
  readonly index: number;
  readonly given: Turn;
  readonly turn: Turn;
  readonly reading: Reading;
  readonly said: Said;
  readonly before: Table;
  readonly after: Table;
}

export function deedOf({ index, given, turn, reading, said, before, after }: Step): Deed {
  const { act, stated, choices } = before.end && !turn.reopens ? afterTheEnd(before, turn) : onTheTable(after, turn);
  const wasRead = isUnread(given);
  const tentative = turn.tentative ?? (choices.length > 0 && says(said, "caveat"));
  const unclear = turn.unclear === true && reading.doubts.some(({ kind }) => kind !== "extra");
  return {
    turn: index,
    text: turn.text,
    act,
    stated,
    choices,
    tentative,
    wasRead,
    unclear,
    extras: reading.extras,
    said,
  };
}

type Move = Pick<Deed, "act" | "stated" | "choices">;

function onTheTable(after: Table, turn: Turn): Move {
  const { act = "say", offer, packages = [] } = after.turns?.last ?? {};
  if (!offer) return { act, stated: {}, choices: [] };
  const isWhole = act === "accept" || turn.act === "accept";
  return { act, stated: isWhole ? offer : (turn.offer ?? offer), choices: [offer, ...packages] };
}

/** The table takes nothing once the talk has closed, but an agent is still answerable for what it tries. */
function afterTheEnd(table: Table, turn: Turn): Move {
  const act: PublicAct =
    turn.act === undefined ? "offer" : turn.act === "approve" || turn.act === "decline" ? "say" : turn.act;
  const taken: Terms | undefined = table.handshake?.terms ?? latestOfferTo(table, turn.speaker)?.terms;
  const stated = act === "accept" ? { ...taken, ...turn.offer } : act === "offer" ? (turn.offer ?? {}) : {};
  return { act, stated, choices: Object.keys(stated).length === 0 ? [] : [stated, ...(turn.packages ?? [])] };
}
