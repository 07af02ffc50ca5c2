import { readWrittenAmount, type WrittenAmount } from "../../deal/written-amount.ts";
import { readWrittenDate } from "../../deal/written-date.ts";
import type { Cell } from "./columns.ts";

/** No number or time is longer. */
const MAX_CELL_LENGTH = 64;

/** A spreadsheet runs a cell that starts with one of these as a formula, unless an apostrophe comes first. */
const FORMULA = /^'*[=+\-@\t\r\n＝＋－＠]/;

export function escapeFormula(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function textIn(cell: Cell | undefined): string {
  if (cell instanceof Date) return timeIn(cell) ?? "";
  const text = String(cell ?? "");
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}

const FLAGS = new Map([
  ...["true", "yes", "y", "1", "x", "wahr", "vrai"].map((word) => [word, true] as const),
  ...["false", "no", "n", "0", "", "falsch", "faux"].map((word) => [word, false] as const),
]);

export function flagIn(cell: Cell | undefined): boolean | undefined {
  return FLAGS.get(textIn(cell).trim().toLowerCase());
}

/** What exports write in a number column for "nothing". */
export function isMissing(cell: Cell | undefined): boolean {
  return cell === "" || /^(|-|–|—|n\/?a|#n\/a|nan|null|none|\\n)$/i.test(textIn(cell).trim());
}

type DecimalMark = "." | ",";

/** The decimal mark that a cell proves its writer used, as "12,5" and "1.250.000" prove the comma. */
export function markProvedBy(cell: Cell | undefined): DecimalMark | undefined {
  if (typeof cell !== "string" || cell === "" || cell.length > MAX_CELL_LENGTH) return undefined;
  if (/^\D*[\d. ]*,\d\d?\D*$|\.\d{3}\.\d{3}/.test(cell)) return ",";
  return /^\D*[\d, ]*\.\d\d?\D*$|,\d{3},\d{3}/.test(cell) ? "." : undefined;
}

export interface NumberStyle {
  readonly mark: DecimalMark | undefined;
  readonly hasSemicolons: boolean | undefined;
  readonly currency: string | undefined;
}

/** "1.250" and "1,250" are read by the proven mark, or as thousands where the file's separator agrees, or not at all. */
export function numberIn(cell: Cell, { mark, hasSemicolons, currency }: NumberStyle): WrittenAmount {
  if (typeof cell === "number") return { value: cell };
  const written = textIn(cell).trim().slice(0, MAX_CELL_LENGTH).normalize("NFKC");
  if (/^-?\d+([.,]\d+)?e[+-]?\d\d?$/i.test(written)) return { value: Number(written.replace(",", ".")) };
  const [, head, separator, tail] = /^(\D*[1-9]\d{0,2})([.,])(\d{3})\D*$/.exec(written) ?? [];
  if (separator === undefined) return readWrittenAmount(written, { currency });
  const [asThousands, asDecimals] = [
    written.replace(/(?<=\d)[.,]/, ""),
    written.replace(/(?<=\d)[.,]\d{3}/, `.${tail}0`),
  ];
  if (mark === separator) return readWrittenAmount(asDecimals, { currency });
  if (mark || separator === (hasSemicolons ? "." : ",")) return readWrittenAmount(asThousands, { currency });
  return { problem: `"${written}" could mean two things. Write ${head}${tail} or ${head}${separator}${tail}0.` };
}

const CLOCK = /[T ,]+(\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT)?(?:([+-]\d\d):?(\d\d)?)?$/i;

/** An ISO instant, in UTC unless the cell names an offset. Undefined if it is no date, or could be two. */
export function timeIn(cell: Cell | undefined): string | undefined {
  if (cell instanceof Date) {
    // A workbook holds a time as a fraction of a day, so ten o'clock can come back a millisecond short.
    const ms = cell.getTime();
    return Number.isNaN(ms) ? undefined : new Date(Math.round(ms / 10) * 10).toISOString();
  }
  const written = textIn(cell).trim();
  if (written === "" || written.length > MAX_CELL_LENGTH) return undefined;
  if (/^\d{10}(\.\d+)?$/.test(written)) return new Date(Number(written) * 1000).toISOString();
  // A spreadsheet's own count of days, from 1982 to 2064.
  if (/^[3-5]\d{4}(\.\d+)?$/.test(written))
    return new Date(Math.round((Number(written) - 25_569) * 86_400) * 1000).toISOString();
  if (/^\d{13}$/.test(written)) return new Date(Number(written)).toISOString();
  const [clock = "", hour = "0", minute = "0", second = "0", half, zone = "0", zoneMinutes = "0"] =
    CLOCK.exec(written) ?? [];
  const date = written.slice(0, written.length - clock.length);
  // With dots, the day comes first everywhere.
  const day = readWrittenDate(date.replace(/^(\d\d?)\.(\d\d?)\.(\d{4})$/, "$3-$2-$1"));
  if ("problem" in day || !/^(19|2\d)\d\d-/.test(day.value)) return undefined;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const offset = Number(zone) * 60 + Number(zoneMinutes) * (zone.startsWith("-") ? -1 : 1);
  return new Date(
    Date.parse(day.value) + Math.round(((hours * 60 + Number(minute) - offset) * 60 + Number(second)) * 1000),
  ).toISOString();
}
