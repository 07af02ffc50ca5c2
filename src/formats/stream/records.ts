import { InputError } from "../../base/errors.ts";
import { threePartyChatIn } from "../logs/pasted-chat.ts";
import { binaryKindOf, ZIP } from "./bytes.ts";
import { decoded } from "./decode.ts";
import { inflated } from "./gzip.ts";
import { jsonValuesOf, looksLikeJson } from "./json-values.ts";
import { type Item, linesOf, Pending, withLineFeeds } from "./lines.ts";
import { peekBytes, peekText } from "./peek.ts";

/** How many lines are tried against the formats that are plain lines of text. */
const LINES_TRIED = 10;
/** Of a text that is in no known format, this much is shown, so that the user can see how it was taken. */
const SHOWN_LENGTH = 80;

/**
 * The records in some bytes, whatever holds them: JSON values, rows of a table, or lines of text that `isKnownLine`.
 * Throws an `InputError` for a fault of the whole file.
 */
export async function* recordsIn(
  source: AsyncIterable<Uint8Array>,
  isKnownLine: (line: string) => boolean,
): AsyncGenerator<Item> {
  const { head: start, whole: bytes } = await peekBytes(inflated(source));
  const kind = binaryKindOf(start);
  if (kind === ZIP) return yield* (await import("../tables/xlsx.ts")).xlsxRowsOf(bytes);
  if (kind) throw new InputError("unknown_format", `this is ${kind}. Save its turns as JSON lines, CSV or .xlsx.`);

  const { head, whole: text } = await peekText(withLineFeeds(decoded(bytes)));
  if (looksLikeJson(head) || head.trim() === "") return yield* jsonValuesOf(text, head);
  if (head.split("\n", LINES_TRIED).some(isKnownLine)) return yield* linesOf(text);
  const rows = (await import("../tables/csv.ts")).csvRowsOf(text, head);
  if (rows) return yield* rows;
  if (threePartyChatIn(head)) return yield await wholeChat(text);
  const opening = JSON.stringify(head.trimStart().slice(0, SHOWN_LENGTH).split("\n")[0]);
  throw new InputError(
    "unknown_format",
    `this is neither JSON, nor a table with headings such as speaker and text. It starts ${opening}.`,
  );
}

async function wholeChat(text: AsyncIterable<string>): Promise<Item> {
  const pending = new Pending();
  for await (const chunk of text) pending.add(chunk);
  const item = pending.take(1);
  return item.error === undefined ? { line: 1, value: { pastedChat: item.value } } : item;
}
