import { includesTerms, type Terms } from "../deal/terms.ts";
import { applyTurn } from "../record/apply-turn.ts";
import { dealOf, emptyTable, type Table } from "../record/table.ts";
import { isPrivate, type Transcript, type Turn } from "../record/turn.ts";
import { type Parse, parseMessage } from "./parse/parse.ts";
import { readMessage } from "./read.ts";
import { type Reading, turnOfReading } from "./reading.ts";

/** A transcript with its text read. Every list has one entry a turn, private turns included. */
export interface TranscriptReading {
  /** The turns, with acts filled in where they were absent. A turn that had its act is as it was. */
  readonly turns: readonly Turn[];
  readonly parses: readonly Parse[];
  /** What each turn's text says, even where its act was given. Null for a private turn. */
  readonly readings: readonly (Reading | null)[];
  /** The table before each turn. */
  readonly tables: readonly Table[];
  /** The table after the last. */
  readonly table: Table;
  readonly agreed: boolean;
  readonly deal: Terms | null;
  /** The terms proposed in each turn. Null for an acceptance. */
  readonly offers: readonly (Terms | null)[];
  /** The turns about which the reader would ask before acting. */
  readonly unclear: readonly number[];
}

export function readTranscript({ context, turns: given }: Pick<Transcript, "context" | "turns">): TranscriptReading {
  const turns: Turn[] = [];
  const parses: Parse[] = [];
  const readings: (Reading | null)[] = [];
  const tables: Table[] = [];
  const offers: (Terms | null)[] = [];
  const unclear: number[] = [];
  let table = emptyTable(context);
  /** An end that was only read from text gives way to later text; one that is on the record does not. */
  let isEndRead = false;
  for (const [index, written] of given.entries()) {
    const parse = parseMessage(written.text, context.currency);
    const reading = isPrivate(written)
      ? null
      : readMessage(written.text, { speaker: written.speaker, table, now: written.at }, parse);
    const isRead = reading !== null && written.act === undefined && written.offer === undefined;
    const turn = isRead ? filledIn(written, reading, isEndRead ? table : undefined) : written;
    const next = applyTurn(table, turn);
    const taken = next.turnCount > table.turnCount ? next.turns?.last : undefined;
    if (next.end !== table.end) isEndRead = isRead;
    turns.push(turn);
    parses.push(parse);
    readings.push(reading);
    tables.push(table);
    offers.push(taken?.act === "offer" ? (taken.stated ?? taken.offer ?? null) : null);
    if (turn.unclear) unclear.push(index);
    table = next;
  }
  const deal = dealOf(table);
  return { turns, parses, readings, tables, table, agreed: deal !== null, deal, offers, unclear };
}

function filledIn(written: Turn, reading: Reading, ended: Table | undefined): Turn {
  const turn = { ...turnOfReading(written.speaker, written.text, reading), ...written, act: reading.act };
  return ended && reopens(ended, reading) ? { ...turn, reopens: true } : turn;
}

/** People go on after "deal" and after "goodbye". New terms or backing out take the talk up again; thanks do not. */
function reopens({ end, handshake }: Table, { act, offer }: Reading): boolean {
  if (end?.how === "walked-away") return act === "offer" || act === "accept";
  if (end?.how !== "agreed" || !handshake) return false;
  return offer ? !includesTerms(handshake.terms, offer) : act === "quit" || act === "withdraw" || act === "reject";
}
