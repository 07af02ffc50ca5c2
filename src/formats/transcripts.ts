import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { InputError } from "../base/errors.ts";
import { parseTranscript } from "../record/transcript-schema.ts";
import type { Transcript } from "../record/turn.ts";
import { decoded, inflated, peek } from "./stream/bytes.ts";
import { jsonValuesOf } from "./stream/json-values.ts";
import { withLineFeeds } from "./stream/lines.ts";
import { fileError } from "./text-file.ts";

/** A record that could not be read. The records after it still are. */
export interface BadRecord {
  readonly file: string;
  readonly line: number;
  readonly error: string;
  readonly transcript?: undefined;
}

export interface GoodRecord {
  readonly file: string;
  readonly line: number;
  readonly transcript: Transcript;
  readonly error?: undefined;
}

export type TranscriptRecord = GoodRecord | BadRecord;

/** "talks.jsonl:12: turns[3].speaker: expected string, received number." */
export function describeBadRecord({ file, line, error }: BadRecord): string {
  return `${file}:${line}: ${error}`;
}

/** The transcripts in a file, a folder or standard input (`-`), in any format that is known. */
export async function* readTranscripts(path: string): AsyncGenerator<TranscriptRecord> {
  if (path === "-") return yield* recordsOf(process.stdin, "stdin");
  const found = await stat(path).catch((error) => Promise.reject(fileError(path, error)));
  if (!found.isDirectory()) return yield* recordsOf(createReadStream(path), path);
  for (const name of (await readdir(path)).sort()) yield* readTranscripts(join(path, name));
}

/** The same from an upload. `name` is used in messages, and for ids that the content lacks. */
export function readTranscriptBytes(bytes: Uint8Array, name = "upload"): AsyncGenerator<TranscriptRecord> {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    yield bytes;
  }
  return recordsOf(chunks(), name);
}

async function* recordsOf(bytes: AsyncIterable<Uint8Array>, file: string): AsyncGenerator<TranscriptRecord> {
  const { head, whole } = await peek(withLineFeeds(decoded(inflated(bytes))), () => true);
  for await (const item of jsonValuesOf(whole, head.join(""))) {
    const { line } = item;
    if (item.error !== undefined) yield { file, line, error: item.error };
    else {
      try {
        yield { file, line, transcript: parseTranscript(item.value, `${basename(file)}-${line}`) };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        yield { file, line, error: error.message };
      }
    }
  }
}
