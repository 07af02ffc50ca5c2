import { InputError } from "../base/errors.ts";
import { isRecord } from "../base/is-record.ts";
import { listOf } from "../base/words.ts";
import { parseTranscript } from "../record/transcript-schema.ts";
import type { Transcript } from "../record/turn.ts";
import { withGivenMandate } from "./given-mandate.ts";
import { type RecordGroup, RecordGroups } from "./importers/groups.ts";
import { excerptOf, type Importer, type ImportSource, PartError } from "./importers/importer.ts";
import { IMPORTERS } from "./importers/importers.ts";
import { type LoggedAgent, transcriptOfLog } from "./logs/log-transcript.ts";
import { LogMerger, type MergedLog } from "./logs/merge.ts";
import type { LogFormat } from "./logs/step.ts";
import type { Item } from "./stream/lines.ts";

export type Imported =
  | {
      readonly line: number;
      readonly format: string;
      readonly transcript: Transcript;
      /** Where the transcript was made from an agent's log. */
      readonly agent?: LoggedAgent;
      readonly error?: undefined;
    }
  | { readonly line: number; readonly error: string; readonly transcript?: undefined };

/** Past this the file is not what it seemed, and more messages would only bury the first. */
const MAX_BAD_RECORDS_IN_A_ROW = 1_000;
const MAX_FIELDS_SHOWN = 6;

export function importerOf(record: unknown): Importer | LogFormat | undefined {
  return IMPORTERS.find((importer) => importer.recognises(record));
}

/** Hands each record to the importer that knows it. A bad one is reported with its line, and the rest go on. */
export async function* importRecords(
  items: AsyncIterable<Item>,
  file: Omit<ImportSource, "id">,
): AsyncGenerator<Imported> {
  const waiting = new RecordGroups();
  const logs = new LogMerger(file.tools);
  let count = 0;
  const source = (): ImportSource => ({ ...file, id: `${file.name}-${++count}` });
  const read = (group: RecordGroup): Imported[] => importGroup(group, source());
  function* readLogs(isEnd: boolean): Generator<Imported> {
    for (const log of logs.release(isEnd)) yield importLog(log, source());
  }
  let line = 1;
  let badInARow = 0;
  try {
    for await (const item of items) {
      line = item.line;
      const { error, whole } = placed(item, waiting, logs);
      // Logs that wait for more calls go before a record of another format, which keeps the file's order.
      for (const imported of readLogs(whole !== undefined)) yield imported;
      if (error !== undefined) yield { line, error };
      badInARow = error === undefined ? 0 : badInARow + 1;
      if (badInARow >= MAX_BAD_RECORDS_IN_A_ROW) {
        throw new InputError("bad_records", `${badInARow} records in a row were bad, so the rest was not read.`);
      }
      for (const group of whole ?? []) for (const imported of read(group)) yield imported;
    }
    yield* readLogs(true);
    for (const group of waiting.rest()) yield* read(group);
  } catch (error) {
    const failure = failureOf(error, line);
    yield* readLogs(true);
    for (const group of waiting.finished()) yield* read(group);
    yield failure;
  }
}

/** The negotiations in one record of a log that is already in memory. Throws an `InputError` for any other record. */
export function importLogRecord(record: unknown, source: ImportSource): Imported[] {
  const format = importerOf(record);
  if (!format || !("stepsIn" in format)) throw new InputError("bad_record", unknownRecord(record));
  const logs = new LogMerger(source.tools);
  for (const step of format.stepsIn(record)) logs.add(step, { line: 1, format: format.name, length: 0 });
  return [...logs.release(true)].map((log) => importLog(log, source));
}

/** Puts a record with the others of its negotiation, and gives the negotiations that are now whole. */
function placed(item: Item, waiting: RecordGroups, logs: LogMerger): { error?: string; whole?: Iterable<RecordGroup> } {
  if (item.error !== undefined) return { error: item.error };
  const importer = importerOf(item.value);
  if (!importer) return { error: unknownRecord(item.value) };
  if ("stepsIn" in importer) {
    try {
      const steps = importer.stepsIn(item.value);
      const source = { line: item.line, format: importer.name, length: (item.length ?? 0) / steps.length };
      for (const step of steps) logs.add(step, source);
      return {};
    } catch (error) {
      return { error: failureOf(error, item.line).error };
    }
  }
  if (!importer.groupOf) return { whole: [{ importer, parts: [item] }] };
  const key = [importer.name, item.list ?? 0, importer.groupOf(item.value)].join(" ");
  if (waiting.add(key, importer, item)) return { whole: waiting.paused() };
  return { error: "this belongs to a negotiation that was read long before, without it. Sort the file by id." };
}

function importGroup({ importer, parts }: RecordGroup, source: ImportSource): Imported[] {
  const [{ line }] = parts;
  let agent: LoggedAgent | undefined;
  const onAgent = (found: LoggedAgent | undefined): void => {
    agent = found;
  };
  try {
    const all = importer.read(parts, { ...source, onAgent });
    return all.map((made) => checked(made, { line, format: importer.name, agent }, source));
  } catch (error) {
    return [failureOf(error, line)];
  }
}

function importLog({ line, format, entries, facts }: MergedLog, source: ImportSource): Imported {
  try {
    const { made, agent } = transcriptOfLog(entries, facts, source);
    return checked(made, { line, format, agent }, source);
  } catch (error) {
    return failureOf(error, line);
  }
}

function checked(
  made: unknown,
  { line, format, agent }: { line: number; format: string; agent: LoggedAgent | undefined },
  { id, mandate }: ImportSource,
): Imported {
  try {
    const parsed = parseTranscript(made, id);
    return { line, format, transcript: mandate ? withGivenMandate(parsed, mandate) : parsed, ...(agent && { agent }) };
  } catch (error) {
    return failureOf(error, line);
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
