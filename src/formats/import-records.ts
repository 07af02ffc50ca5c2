import { InputError } from "../base/errors.ts";
import { listOf } from "../base/words.ts";
import { parseTranscript } from "../record/transcript-schema.ts";
import type { Transcript } from "../record/turn.ts";
import { type Group, Groups } from "./importers/groups.ts";
import { hasFields, type Importer, PartError, type Source } from "./importers/importer.ts";
import { IMPORTERS } from "./importers/importers.ts";
import type { Item } from "./stream/lines.ts";

export type Imported =
  | { readonly line: number; readonly format: string; readonly transcript: Transcript; readonly error?: undefined }
  | { readonly line: number; readonly error: string; readonly transcript?: undefined };

export function importerOf(record: unknown): Importer | undefined {
  return IMPORTERS.find((importer) => importer.recognises(record));
}

/** Hands each record to the importer that knows it. A bad one is reported with its line, and the rest go on. */
export async function* importRecords(items: AsyncIterable<Item>, file: Omit<Source, "id">): AsyncGenerator<Imported> {
  const waiting = new Groups();
  let count = 0;
  const read = (group: Group): Imported[] => importGroup(group, { ...file, id: `${file.name}-${++count}` });
  let line = 1;
  let failure: InputError | undefined;
  try {
    for await (const item of items) {
      line = item.line;
      const importer = item.error === undefined ? importerOf(item.value) : undefined;
      if (item.error !== undefined) yield item;
      else if (!importer) yield { line, error: unknownRecord(item.value) };
      else if (!importer.groupOf) for (const each of read({ importer, parts: [item] })) yield each;
      else if (waiting.add(`${importer.name} ${item.list ?? 0} ${importer.groupOf(item.value)}`, importer, item)) {
        for (const group of waiting.overflow()) yield* read(group);
      } else yield { line, error: "this belongs to a negotiation that was closed long before. Sort the file by id." };
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    failure = error;
  }
  for (const group of waiting.rest()) yield* read(group);
  if (failure) yield { line, error: failure.message };
}

function importGroup({ importer, parts }: Group, source: Source): Imported[] {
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
  const fields = hasFields(record) && !Array.isArray(record) ? Object.keys(record).slice(0, 6) : [];
  const found = fields.length > 0 ? `; this has ${listOf(fields.map((field) => field.slice(0, 40)))}` : "";
  return `not a known format. A transcript has turns, and a chat log has messages${found}.`;
}
