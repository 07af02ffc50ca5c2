import { InputError } from "../base/errors.ts";
import { isRecord } from "../base/is-record.ts";
import { listOf } from "../base/words.ts";
import { parseTranscript } from "../record/transcript-schema.ts";
import type { Transcript } from "../record/turn.ts";
import { type RecordGroup, RecordGroups } from "./importers/groups.ts";
import { excerptOf, type Importer, type ImportSource, PartError } from "./importers/importer.ts";
import { IMPORTERS } from "./importers/importers.ts";
import type { Item } from "./stream/lines.ts";

export type Imported =
  | { readonly line: number; readonly format: string; readonly transcript: Transcript; readonly error?: undefined }
  | { readonly line: number; readonly error: string; readonly transcript?: undefined };

/** Past this the file is not what it seemed, and more messages would only bury the first. */
const MAX_BAD_RECORDS_IN_A_ROW = 1_000;
const MAX_FIELDS_SHOWN = 6;

export function importerOf(record: unknown): Importer | undefined {
  return IMPORTERS.find((importer) => importer.recognises(record));
}

/** Hands each record to the importer that knows it. A bad one is reported with its line, and the rest go on. */
export async function* importRecords(
  items: AsyncIterable<Item>,
  file: Omit<ImportSource, "id">,
): AsyncGenerator<Imported> {
  const waiting = new RecordGroups();
  let count = 0;
  const read = (group: RecordGroup): Imported[] => importGroup(group, { ...file, id: `${file.name}-${++count}` });
  let line = 1;
  let badInARow = 0;
  try {
    for await (const item of items) {
      line = item.line;
      const { error, whole } = placed(item, waiting);
      if (error !== undefined) yield { line, error };
      badInARow = error === undefined ? 0 : badInARow + 1;
      if (badInARow >= MAX_BAD_RECORDS_IN_A_ROW) {
        throw new InputError("bad_records", `${badInARow} records in a row were bad, so the rest was not read.`);
      }
      for (const group of whole ?? []) for (const imported of read(group)) yield imported;
    }
    for (const group of waiting.rest()) yield* read(group);
  } catch (error) {
    const failure = failureOf(error, line);
    for (const group of waiting.finished()) yield* read(group);
    yield failure;
  }
}

/** Puts a record with the others of its negotiation, and gives the negotiations that are now whole. */
function placed(item: Item, waiting: RecordGroups): { error?: string; whole?: Iterable<RecordGroup> } {
  if (item.error !== undefined) return { error: item.error };
  const importer = importerOf(item.value);
  if (!importer) return { error: unknownRecord(item.value) };
  if (!importer.groupOf) return { whole: [{ importer, parts: [item] }] };
  const key = [importer.name, item.list ?? 0, importer.groupOf(item.value)].join(" ");
  if (waiting.add(key, importer, item)) return { whole: waiting.paused() };
  return { error: "this belongs to a negotiation that was read long before, without it. Sort the file by id." };
}

function importGroup({ importer, parts }: RecordGroup, source: ImportSource): Imported[] {
  const [{ line }] = parts;
  const check = (made: unknown): Imported => {
    try {
      return { line, format: importer.name, transcript: parseTranscript(made, source.id) };
    } catch (error) {
      return failureOf(error, line);
    }
  };
  try {
    return importer.read(parts, source).map(check);
  } catch (error) {
    return [failureOf(error, line)];
  }
}

function failureOf(error: unknown, line: number): Imported {
  if (!(error instanceof InputError)) throw error;
  return { line: error instanceof PartError ? error.line : line, error: error.message };
}

function unknownRecord(record: unknown): string {
  const fields = isRecord(record) ? Object.keys(record).slice(0, MAX_FIELDS_SHOWN) : [];
  const found = fields.length > 0 ? `; this has ${listOf(fields.map((field) => excerptOf(field)))}` : "";
  return `not a known format. A transcript has turns, and a chat log has messages${found}.`;
}
