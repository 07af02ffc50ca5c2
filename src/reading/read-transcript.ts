import { includesTerms, type Terms } from "../deal/terms.ts";
import { applyTurn } from "../record/apply-turn.ts";
import { type Reading, turnOfReading } from "../record/reading.ts";
import { dealOf, emptyTable, type Table } from "../record/table.ts";
import { isPrivate, type Transcript, type Turn } from "../record/turn.ts";
import { builtInReader, type Reader } from "./reader.ts";

/** A transcript with its text read. Every list has one entry a turn, private turns included. */
export interface TranscriptReading {
  /** The turns, with acts filled in where they were absent. A turn that had its act is as it was. */
  readonly turns: readonly Turn[];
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

/** How far a transcript has been read. */
export interface Progress {
  readonly table: Table;
  /** An end that was only read from text gives way to later text; one that is on the record does not. */
  readonly isEndRead: boolean;
  readonly reader: Reader;
}

export interface TurnReading extends Progress {
  readonly turn: Turn;
  readonly reading: Reading | null;
}

/** Reads one more turn, for callers that follow a negotiation as it happens. Its cost does not grow with the history. */
export function readTurn({ table, isEndRead, reader }: Progress, written: Turn): TurnReading {
  const { speaker, text, at } = written;
  const reading = isPrivate(written)
    ? null
    : (written.reading ?? reader(text, { speaker, table, now: at, stated: written.offer }));
  const isRead = reading !== null && written.act === undefined && written.offer === undefined;
  const turn = isRead ? filledIn(written, reading, isEndRead ? table : undefined) : written;
  const next = applyTurn(table, turn);
  return { table: next, isEndRead: next.end === table.end ? isEndRead : isRead, reader, turn, reading };
}

export function readTranscript(
  { context, turns }: Pick<Transcript, "context" | "turns">,
  reader: Reader = builtInReader,
): TranscriptReading {
  const tables: Table[] = [];
  const offers: (Terms | null)[] = [];
  let progress: Progress = { table: emptyTable(context), isEndRead: false, reader };
  const steps = turns.map((turn) => {
    const before = progress.table;
    const step = readTurn(progress, turn);
    const taken = step.table.turnCount > before.turnCount ? step.table.turns?.last : undefined;
    tables.push(before);
    offers.push(taken?.act === "offer" ? (taken.stated ?? taken.offer ?? null) : null);
    progress = step;
    return step;
  });
  const deal = dealOf(progress.table);
  return {
    turns: steps.map(({ turn }) => turn),
    readings: steps.map(({ reading }) => reading),
    tables,
    table: progress.table,
    agreed: deal !== null,
    deal,
    offers,
    unclear: steps.flatMap(({ turn }, index) => (isUnclear(turn) ? [index] : [])),
  };
}

function filledIn(written: Turn, reading: Reading, ended: Table | undefined): Turn {
  const turn = Object.assign(turnOfReading(written.speaker, written.text, reading), written, { act: reading.act });
  return { ...turn, reading, ...(ended && reopens(ended, reading) && { reopens: true }) };
}

/** A transcript's offers are terms alone, so a charge beside them is pointed out and is not dropped in silence. */
function isUnclear({ unclear, reading }: Turn): boolean {
  return unclear === true || (reading?.act === "offer" && reading.extras.some(({ amount }) => amount !== undefined));
}

/** People go on after "deal" and after "goodbye". New terms or backing out take the negotiation up again; thanks do not. */
function reopens({ end, handshake }: Table, { act, offer }: Reading): boolean {
  if (end?.how === "walked-away") return act === "offer" || act === "accept";
  if (end?.how !== "agreed" || !handshake) return false;
  return offer ? !includesTerms(handshake.terms, offer) : act === "quit" || act === "withdraw" || act === "reject";
}
