import { isItemised, noteOn } from "../../desk/shown-lines.ts";
import type { WorksheetLine } from "../../desk/worksheet.ts";
import type { FigureRow } from "../parts/table.tsx";
import { shownSum } from "./words.ts";

/** A row for each line of any of these quotes. Lines share a row if they are both the price, or have the same name. */
export function rowsSideBySide(
  currency: string | undefined,
  quotes: readonly (readonly WorksheetLine[])[],
): FigureRow[] {
  if (!quotes.some(isItemised)) return [];
  const keyOf = ({ kind, name }: WorksheetLine): string => (kind === "price" ? kind : name.toLowerCase());
  const names = new Map(quotes.flat().map((line) => [keyOf(line), line.name]));
  return [...names].map(([key, label]) => ({
    label,
    cells: quotes.map((lines) => {
      const here = lines.filter((line) => keyOf(line) === key);
      if (here.length === 0) return undefined;
      return here.map((line) => (
        <div key={line.id}>
          {shownSum(currency, line)} <small>{noteOn(currency, line)}</small>
        </div>
      ));
    }),
  }));
}

/** Whether these rows already show the term, as the price or as a line of its own. */
export function isAmongLines(
  term: string,
  priceTerm: string | undefined,
  quotes: readonly (readonly WorksheetLine[])[],
): boolean {
  const shows = (line: WorksheetLine): boolean => line.term === term || (line.kind === "price" && term === priceTerm);
  return quotes.some(isItemised) && quotes.every((lines) => lines.length === 0 || lines.some(shows));
}
