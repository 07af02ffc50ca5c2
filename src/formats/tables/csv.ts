import Papa from "papaparse";
import { InputError } from "../../base/errors.ts";
import { type Item, MAX_RECORD_LENGTH, TOO_LONG } from "../stream/lines.ts";
import { layoutOf } from "./columns.ts";
import { MAX_ROWS_ABOVE_HEADINGS, type RawRow, type TableRow, tableRowsOf } from "./rows.ts";

const SEPARATORS = [",", ";", "\t", "|"];

/** The rows of a table of turns, or undefined if `head`, the start of the same text, has no such headings. */
export function csvRowsOf(text: AsyncIterable<string>, head: string): AsyncIterable<Item<TableRow>> | undefined {
  const widthWith = (delimiter: string): number => {
    const { data } = Papa.parse<string[]>(head, { delimiter, newline: "\n", preview: MAX_ROWS_ABOVE_HEADINGS });
    return data.map(layoutOf).find(Boolean)?.headings.length ?? 0;
  };
  const widths = SEPARATORS.map(widthWith);
  const separator = SEPARATORS.find((_, index) => widths[index] === Math.max(1, ...widths));
  return separator === undefined
    ? undefined
    : tableRowsOf(rawRowsOf(text, separator), { hasSemicolons: separator === ";" });
}

async function* rawRowsOf(text: AsyncIterable<string>, delimiter: string): AsyncGenerator<RawRow> {
  let line = 1;
  let pending = "";
  function* take(isLast: boolean): Generator<RawRow> {
    const parsed: Papa.ParseResult<string[]> = new Papa.Parser({ delimiter, newline: "\n" }).parse(pending, 0, !isLast);
    const broken = new Set(parsed.errors.map(({ row }) => row));
    pending = pending.slice(parsed.meta.cursor);
    for (const [index, cells] of parsed.data.entries()) {
      const fault = broken.has(index) ? "a quote is not closed, or one inside a cell is not doubled." : undefined;
      yield { line, cells, fault };
      line += cells.join("").split("\n").length;
    }
  }
  // An unfinished row is parsed again only once it has doubled, which keeps the cost linear.
  let retryAt = 0;
  for await (const chunk of text) {
    pending += chunk;
    if (pending.length < retryAt) continue;
    yield* take(false);
    if (pending.length > MAX_RECORD_LENGTH) throw new InputError("too_large", `${TOO_LONG} Is a quote not closed?`);
    retryAt = 2 * pending.length;
  }
  yield* take(true);
}
