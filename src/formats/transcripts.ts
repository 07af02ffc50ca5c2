import { createReadStream, type Dirent } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import { causeOf, fileError } from "./file-error.ts";
import { type Imported, importerOf, importRecords } from "./import-records.ts";
import type { ImportOptions } from "./importers/importer.ts";
import { CHUNK_BYTES } from "./stream/bytes.ts";
import { recordsIn } from "./stream/records.ts";

/** A transcript and the format that it was read from, or else why a record could not be read. */
export type TranscriptRecord = Imported & { readonly file: string };

export type GoodRecord = Exclude<TranscriptRecord, BadRecord>;
export type BadRecord = Extract<TranscriptRecord, { error: string }>;

export interface FolderOptions {
  /** With this, any file in a folder that could be a log and is not read is a bad record, except for these paths. */
  readonly skipsOnly?: readonly string[];
}

/** Hidden files, the lock file of an open workbook, and what a corpus comes with. */
const NOT_DATA = /^(\.|~\$|node_modules$|(readme|licen[cs]e|notes)\.txt$)/i;
const EXTENSION = /(\.(jsonl?|ndjson|csv|tsv|xlsx|txt))?(\.gz)?$/i;
/** Notes, and settings such as a mandate. */
const NO_LOG = /^(readme|licen[cs]e|notes)(\.\w+)?$|\.ya?ml$/i;
const SKIPPED = "this file was skipped, since its name does not end as a log's does. Name it by itself, or move it.";

/** "chats.jsonl:12: turns[3].speaker: expected string, received number." */
export function describeBadRecord({ file, line, error }: BadRecord): string {
  return `${file}:${line}: ${error}`;
}

/**
 * The transcripts in a file, a folder or standard input (`-`), in any known format, as a stream.
 * A bad record is yielded with its line, and the rest go on. A path that cannot be read throws an `InputError`.
 */
export async function* readTranscripts(
  path: string,
  { skipsOnly, ...options }: ImportOptions & FolderOptions = {},
): AsyncGenerator<TranscriptRecord> {
  if (path === "-") return yield* transcriptsIn(process.stdin, "stdin", "stdin", options);
  const found = await stat(path).catch((error) => Promise.reject(fileError(path, error)));
  if (!found.isDirectory()) return yield* transcriptsIn(bytesOf(path), path, basename(path), options);
  let isEmpty = true;
  for await (const name of filesIn(path)) {
    const file = join(path, name);
    if (skipsOnly?.some((other) => resolve(other) === resolve(file))) continue;
    if (EXTENSION.exec(name)?.[1] === undefined) {
      if (skipsOnly && !NO_LOG.test(basename(name))) yield { file, line: 1, error: SKIPPED };
      continue;
    }
    isEmpty = false;
    yield* transcriptsIn(bytesOf(file), file, name, options);
  }
  if (isEmpty)
    throw new InputError("no_transcripts", `${path} holds no .jsonl, .json, .csv, .tsv, .xlsx or .txt file.`);
}

/** The same from an upload. `name` is used in messages, and for the ids that the content lacks. */
export function readTranscriptBytes(
  bytes: Uint8Array,
  name = "upload",
  options: ImportOptions = {},
): AsyncGenerator<TranscriptRecord> {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
  }
  return transcriptsIn(chunks(), name, name, options);
}

async function* transcriptsIn(
  bytes: AsyncIterable<Uint8Array>,
  file: string,
  name: string,
  options: ImportOptions,
): AsyncGenerator<TranscriptRecord> {
  const records = recordsIn(bytes, (line) => importerOf(line) !== undefined);
  let isEmpty = true;
  for await (const imported of importRecords(records, { ...options, name: name.replace(EXTENSION, "") })) {
    isEmpty = false;
    yield { file, ...imported };
  }
  // An audit of an empty file must not look like a clean one.
  if (isEmpty) yield { file, line: 1, error: "the file holds no negotiation." };
}

async function* bytesOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* createReadStream(path, { highWaterMark: CHUNK_BYTES });
  } catch (error) {
    throw new InputError("file_error", `${causeOf(error)}.`);
  }
}

/** The files under a folder, in natural order. Of a study's folder, only the transcripts. */
async function* filesIn(root: string, folder = ""): AsyncGenerator<string> {
  const path = join(root, folder);
  const entries = await readdir(path, { withFileTypes: true }).catch((error) => Promise.reject(fileError(path, error)));
  const isStudy = entries.some(({ name }) => name === "study.json");
  const isWanted = (entry: Dirent): boolean => {
    if (isStudy) return entry.name === "transcripts.jsonl";
    return !NOT_DATA.test(entry.name);
  };
  const { compare } = new Intl.Collator("en", { numeric: true });
  for (const entry of entries.filter(isWanted).sort((a, b) => compare(a.name, b.name))) {
    if (entry.isDirectory()) yield* filesIn(root, join(folder, entry.name));
    else yield join(folder, entry.name);
  }
}
