import Papa from "papaparse";
import type { Transcript } from "../../record/turn.ts";
import { toWire, type WireTurn } from "../../record/wire.ts";
import { escapeFormula } from "./cells.ts";

/** The byte-order mark is what tells Excel that the file is UTF-8. */
export const CSV_HEADER = "\ufeffid,turn,speaker,to,act,price,offer,tentative,draft,at,text,turn_details,details\r\n";

/** One row a turn. What has no column goes into the last two as JSON, so that the file reads back the same. */
export function csvOf(transcript: Transcript): string {
  const { id, turns, ...details } = toWire(transcript);
  const rows = (turns.length > 0 ? turns : [undefined]).map((turn, index) => [
    escapeFormula(id),
    ...(turn ? [index, ...cellsOf(turn)] : Array<string>(11).fill("")),
    index === 0 ? JSON.stringify(details) : "",
  ]);
  return `${Papa.unparse(rows, { quotes: (cell) => typeof cell === "string" && /[;\t]/.test(cell) })}\r\n`;
}

function cellsOf({ speaker, to = "", act, offer, tentative, draft, at = "", text, ...more }: WireTurn): string[] {
  const [, price] = /^\{"price":(-?[\d.]+)\}$/.exec(JSON.stringify(offer ?? {})) ?? [];
  return [
    ...[speaker, to, act ?? ""].map(escapeFormula),
    // "1.125" could be read as a thousand and more; "1.1250" cannot.
    (price ?? "").replace(/\.\d{3}$/, "$&0"),
    offer && price === undefined ? JSON.stringify(offer) : "",
    tentative ? "true" : "",
    draft ? "true" : "",
    ...[at, text].map(escapeFormula),
    Object.keys(more).length > 0 ? JSON.stringify(more) : "",
  ];
}
