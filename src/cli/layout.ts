import { clipped } from "../base/words.ts";
import { bold, dim, printable } from "./output.ts";

const LABEL_WIDTH = 12;
const MAX_WIDTH = 100;
const MAX_NAME_WIDTH = 40;

/** A label, and text that wraps beside it. */
export function labelled(label: string, text: string, style: (text: string) => string = (plain) => plain): string {
  const width = widthAfter(LABEL_WIDTH);
  const lines = printable(text)
    .split("\n")
    .flatMap((line) => wrapped(line, width));
  const margin = (index: number): string =>
    index === 0 ? bold(printable(label).padEnd(LABEL_WIDTH - 1)) : " ".repeat(LABEL_WIDTH - 1);
  return lines.map((line, index) => `${margin(index)} ${style(line)}`.trimEnd()).join("\n");
}

/** Rows of a name, a sum that is aligned right, and a note that wraps beside them. */
export function sums(rows: readonly (readonly [name: string, sum: string, note: string])[]): string {
  const cells = rows.map(([name, sum, note]) => ({
    name: clipped(printable(name).replace(/\s+/g, " "), MAX_NAME_WIDTH),
    // A closing bracket hangs outside the digits.
    sum: printable(sum.endsWith(")") ? sum : `${sum} `),
    note: printable(note),
  }));
  const widthOf = (column: "name" | "sum"): number =>
    cells.reduce((most, row) => Math.max(most, row[column].length), 0);
  const [nameWidth, sumWidth] = [widthOf("name"), widthOf("sum")];
  return cells
    .flatMap(({ name, sum, note }) => {
      const start = `  ${name.padEnd(nameWidth)}  ${sum.padStart(sumWidth)} `;
      return wrapped(note, widthAfter(start.length)).map((line, index) =>
        `${index === 0 ? start : " ".repeat(start.length)}${line && dim(line)}`.trimEnd(),
      );
    })
    .join("\n");
}

/** The room beside a margin, less that for a card's border. */
function widthAfter(margin: number): number {
  return Math.max(30, Math.min(process.stdout.columns || MAX_WIDTH, MAX_WIDTH) - margin - 3);
}

function wrapped(text: string, width: number): string[] {
  const lines = [""];
  for (const word of text.split(/\s+/)) {
    const line = lines.pop() ?? "";
    if (line !== "" && line.length + word.length >= width) lines.push(line, word);
    else lines.push(line === "" ? word : `${line} ${word}`);
  }
  return lines;
}

/** Rows as aligned columns. */
export function columns(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map((cell) => printable(cell).replace(/\s+/g, " ")));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}
