import { bold, printable } from "./output.ts";

const LABEL_WIDTH = 12;
const MAX_WIDTH = 100;

/** A label, and text that wraps beside it. */
export function labelled(label: string, text: string, style: (text: string) => string = (plain) => plain): string {
  const width = Math.max(30, Math.min(process.stdout.columns || MAX_WIDTH, MAX_WIDTH) - LABEL_WIDTH - 3);
  const lines = printable(text)
    .split("\n")
    .flatMap((line) => wrapped(line, width));
  const margin = (index: number): string =>
    index === 0 ? bold(printable(label).padEnd(LABEL_WIDTH - 1)) : " ".repeat(LABEL_WIDTH - 1);
  return lines.map((line, index) => `${margin(index)} ${style(line)}`.trimEnd()).join("\n");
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
