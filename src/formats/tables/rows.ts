import { InputError } from "../../base/errors.ts";
import { sumOf } from "../../base/numbers.ts";
import type { Item } from "../stream/lines.ts";
import { type Cell, type Column, isBlank, type Layout, layoutOf } from "./columns.ts";
import { type DateOrder, dateOrderProvedBy } from "./times.ts";

/** How far down the headings may be, below titles and empty rows. */
export const MAX_ROWS_ABOVE_HEADINGS = 50;

const TOTAL = /^(sub|grand )?totals?:?$/i;
const SPILLS = "the row has more cells than headings. Put quotes round text that holds the separator.";

/** What all the rows of one table share. */
export interface TableSheet extends Layout {
  /** Whether the separator says that the file comes from where the decimal mark is a comma. */
  readonly hasSemicolons: boolean;
  /** What its dates have proved so far. */
  readonly dateOrders: Set<DateOrder>;
}

/** A row as the file holds it. One with a `fault` spoils its negotiation, which is never read with a turn missing. */
export interface RawRow {
  readonly line: number;
  readonly cells: readonly Cell[];
  readonly fault?: string;
}

/** A row of a table of turns. */
export class Row {
  readonly sheet: TableSheet;
  readonly line: number;
  readonly fault: string | undefined;
  /** A blank id repeats the one above it, as merged cells do. */
  readonly id: Cell;
  readonly #cells: readonly Cell[];

  constructor(sheet: TableSheet, { line, cells, fault }: RawRow, idAbove: Cell = "") {
    this.sheet = sheet;
    this.line = line;
    this.#cells = cells;
    this.fault = fault ?? (cells.slice(sheet.headings.length).every(isBlank) ? sheet.fault : SPILLS);
    this.id = isBlank(this.cell("id")) ? idAbove : this.cell("id");
    const order = dateOrderProvedBy(this.cell("at"));
    if (order) sheet.dateOrders.add(order);
  }

  cell(column: Column): Cell {
    const index = this.sheet.columns.get(column);
    return index === undefined ? null : (this.#cells[index] ?? null);
  }

  /** What it holds in the columns that are headed `offer.TERM`. */
  terms(): (readonly [term: string, value: Cell])[] {
    if (this.sheet.terms.size === 0) return [];
    return this.#cells.flatMap((cell, index) => {
      const term = this.sheet.terms.get(index);
      return term === undefined || isBlank(cell) ? [] : [[term, cell] as const];
    });
  }
}

export function tableSheetOf(layout: Layout, hasSemicolons = false): TableSheet {
  return { ...layout, hasSemicolons, dateOrders: new Set() };
}

/** The rows below the headings, without notes, totals and repeated headings. */
export async function* tableRowsOf(
  rows: AsyncIterable<RawRow> | Iterable<RawRow>,
  { hasSemicolons = false, defaultId = "" },
): AsyncGenerator<Item<Row>> {
  let sheet: TableSheet | undefined;
  let id: Cell = defaultId;
  for await (const raw of rows) {
    if (!sheet) {
      const layout = layoutOf(raw.cells);
      if (layout?.fault) throw new InputError("bad_table", layout.fault);
      sheet = layout && tableSheetOf(layout, hasSemicolons);
      continue;
    }
    const row: Row = new Row(sheet, raw, id);
    if (!raw.fault && isFurniture(row, raw.cells)) continue;
    id = row.id;
    yield { line: raw.line, value: row, length: sumOf(raw.cells.map((cell) => String(cell ?? "").length + 1)) };
  }
}

function isFurniture(row: Row, cells: readonly Cell[]): boolean {
  const { columns, headings } = row.sheet;
  const repeatsHeadings = [...columns.values()].every((index) => String(cells[index]).trim() === headings[index]);
  if (repeatsHeadings || !isBlank(row.cell("text"))) return repeatsHeadings;
  const isNote = cells.filter((cell) => !isBlank(cell)).length < 2 && isBlank(row.cell("price"));
  return isNote || cells.some((cell) => typeof cell === "string" && TOTAL.test(cell));
}
