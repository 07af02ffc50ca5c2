import { inflateRawSync } from "node:zlib";
import readWorkbook from "read-excel-file/universal";
import { InputError, messageOf } from "../../base/errors.ts";
import { gathered, MEGABYTE } from "../stream/bytes.ts";
import type { Item } from "../stream/lines.ts";
import { type Cell, layoutOf } from "./columns.ts";
import { MAX_ROWS_ABOVE_HEADINGS, type TableRow, tableRowsOf } from "./rows.ts";

const MAX_FILE_BYTES = 64 * MEGABYTE;
const MAX_UNPACKED_BYTES = 256 * MEGABYTE;
const MAX_CELLS = 20_000_000;

/** The rows of every sheet that is a table of turns. In a workbook of several, a sheet without ids is one negotiation. */
export async function* xlsxRowsOf(source: AsyncIterable<Uint8Array>): AsyncGenerator<Item<TableRow>> {
  const sheets = (await sheetsOf(await gathered(source, MAX_FILE_BYTES))).filter(({ data }) =>
    data.slice(0, MAX_ROWS_ABOVE_HEADINGS).some(layoutOf),
  );
  if (sheets.length === 0) throw new InputError("unknown_format", "no sheet has headings such as speaker and text.");
  for (const { sheet, data } of sheets) {
    const rows = data.map((cells, index) => ({ line: index + 1, cells: cells as unknown as Cell[] }));
    yield* tableRowsOf(rows, { defaultId: sheets.length > 1 ? sheet : "" });
  }
}

async function sheetsOf(zip: Buffer): ReturnType<typeof readWorkbook<number>> {
  try {
    checkSize(zip);
    return await readWorkbook(new Uint8Array(zip).buffer);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError("bad_workbook", `not an .xlsx workbook, or a damaged one (${messageOf(error)}).`);
  }
}

/** The library unpacks every part and fills each sheet out to its furthest cell, so both are measured first. */
function checkSize(zip: Buffer): void {
  const end = zip.lastIndexOf("PK\u0005\u0006");
  if (end < 0) throw new Error("it is cut short");
  let [bytes, cells] = [0, 0];
  let entry = zip.readUInt32LE(end + 16);
  for (let left = zip.readUInt16LE(end + 8); left > 0; left--) {
    const size = zip.readUInt32LE(entry + 24);
    bytes += size;
    if (bytes > MAX_UNPACKED_BYTES) throw tooLarge(`unpacks to more than ${MAX_UNPACKED_BYTES / MEGABYTE} MB`);
    const header = zip.readUInt32LE(entry + 42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const packed = zip.subarray(start, start + zip.readUInt32LE(entry + 20));
    const part = zip.readUInt16LE(entry + 10) === 0 ? packed : inflateRawSync(packed, { maxOutputLength: size + 1 });
    if (part.includes("sheetData")) cells += cellsSpannedBy(part.toString("latin1"));
    if (cells > MAX_CELLS) throw tooLarge(`spans more than ${MAX_CELLS / 1e6} million cells`);
    entry += 46 + zip.readUInt16LE(entry + 28) + zip.readUInt16LE(entry + 30) + zip.readUInt16LE(entry + 32);
  }
}

function cellsSpannedBy(sheet: string): number {
  // A row costs about as much as ten cells, even when it is empty.
  let [rows, columns] = [0, 10];
  for (const [, letters = "", digits, isEmpty] of sheet.matchAll(/\sr\s?=\s?["']([A-Z]*)(\d+)([^<>]{0,200}\/>)?/g)) {
    rows = Math.max(rows, Number(digits));
    const column = [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
    if (!isEmpty) columns = Math.max(columns, column);
  }
  return rows * columns;
}

function tooLarge(how: string): InputError {
  return new InputError("too_large", `the workbook ${how}, which is the limit. Save it as CSV.`);
}
