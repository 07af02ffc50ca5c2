import { InputError } from "../../base/errors.ts";
import { decoded, inflated, peek, peekBytes } from "./bytes.ts";
import { jsonValuesOf, looksLikeJson } from "./json-values.ts";
import { type Item, linesOf, withLineFeeds } from "./lines.ts";

/** How much text is looked at to tell its format. */
const HEAD_LENGTH = 2 ** 16;

const NOT_READ = new Map([
  ["d0cf11e0", "an old .xls workbook, or one with a password. Save it as .xlsx or CSV, without a password"],
  ["25504446", "a PDF. Copy its turns into a table or a transcript"],
  ["50415231", "Parquet. Export it as JSON lines or CSV"],
]);

/**
 * The records in some bytes, whatever holds them: JSON values, rows of a table, or lines of text that `isKnownLine`.
 * Throws an `InputError` for a fault of the whole file.
 */
export async function* recordsIn(
  source: AsyncIterable<Uint8Array>,
  isKnownLine: (line: string) => boolean,
): AsyncGenerator<Item> {
  const [start, bytes] = await peekBytes(inflated(source));
  const signature = start.toString("hex", 0, 4);
  if (NOT_READ.has(signature)) throw new InputError("unknown_format", `this is ${NOT_READ.get(signature)}.`);
  if (signature === "504b0304") return yield* (await import("../tables/xlsx.ts")).xlsxRowsOf(bytes);

  const { head: chunks, whole: text } = await peek(withLineFeeds(decoded(bytes)), isEnoughToTell);
  const head = chunks.join("");
  if (looksLikeJson(head) || head.trim() === "") return yield* jsonValuesOf(text, head);
  if (head.split("\n", 10).some(isKnownLine)) return yield* linesOf(text);
  const rows = (await import("../tables/csv.ts")).csvRowsOf(text, head);
  if (rows) return yield* rows;
  throw new InputError("unknown_format", "this is neither JSON, nor a table with headings such as speaker and text.");
}

/** JSON lines are told by their first two, so that a log that is still being written flows through. */
function isEnoughToTell(chunks: readonly string[]): boolean {
  const head = chunks.join("");
  return head.length >= HEAD_LENGTH || /^\{.*\n\{"/.test(head);
}
