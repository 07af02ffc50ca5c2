import type { Item } from "../stream/lines.ts";
import { type Cell, isBlank, type Layout, layoutOf, type Row, rowOf } from "./columns.ts";

/** How far down the headings may be, below titles and empty rows. */
export const MAX_ROWS_ABOVE_HEADINGS = 50;

/** A row of a table of turns. One with a `fault` spoils its whole negotiation, which is never read with a turn missing. */
export class TableRow {
  readonly row: Row;
  readonly fault: string | undefined;

  constructor(row: Row, fault?: string) {
    this.row = row;
    this.fault = fault;
  }
}

export interface RawRow {
  readonly line: number;
  readonly cells: readonly Cell[];
  readonly fault?: string;
}

/** The rows below the headings. A blank id repeats the one above it, as merged cells do. */
export async function* tableRowsOf(
  rows: AsyncIterable<RawRow> | Iterable<RawRow>,
  { hasSemicolons = false, defaultId = "" },
): AsyncGenerator<Item<TableRow>> {
  let layout: Layout | undefined;
  let id: Cell = defaultId;
  for await (const { line, cells, fault } of rows) {
    if (!layout) {
      layout = layoutOf(cells);
      continue;
    }
    const { headings } = layout;
    const row = rowOf(layout, cells);
    const isNote = cells.filter((cell) => !isBlank(cell)).length < 2 && isBlank(row.text) && isBlank(row.price);
    const isTotal =
      isBlank(row.text) && cells.some((cell) => typeof cell === "string" && /^(sub|grand )?totals?:?$/i.test(cell));
    const repeatsHeadings = layout.columns.every(([, index]) => String(cells[index]).trim() === headings[index]);
    if (!fault && (isNote || isTotal || repeatsHeadings)) continue;
    if (!isBlank(row.id)) id = row.id;
    const spills = cells.slice(headings.length).some((cell) => !isBlank(cell));
    const why =
      fault ??
      (spills ? "the row has more cells than headings. Put quotes round text that holds the separator." : undefined);
    yield { line, value: new TableRow(Object.assign(row, { id, hasSemicolons }), why) };
  }
}
