import type { ReadingNotes } from "../../record/events.ts";

export interface Piece {
  readonly start: number;
  readonly text: string;
  /** The term that this piece was read as. */
  readonly term?: string;
}

/** Cuts a text at its spans. The pieces always join up to the whole text, even where spans overlap or overrun. */
export function piecesOf(text: string, spans: ReadingNotes["spans"]): Piece[] {
  const pieces: Piece[] = [];
  let done = 0;
  for (const { term, start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (start < done || end <= start) continue;
    pieces.push({ start: done, text: text.slice(done, start) }, { start, text: text.slice(start, end), term });
    done = end;
  }
  return [...pieces, { start: done, text: text.slice(done) }].filter((piece) => piece.text !== "");
}
