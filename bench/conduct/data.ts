import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { describeBadRecord, readTranscripts } from "../../src/formats/transcripts.ts";
import type { Transcript } from "../../src/record/turn.ts";
import { isHeldOut } from "../support/holdout.ts";

export interface Part {
  readonly name: string;
  readonly has: (id: string) => boolean;
}

/** `DATA [--seen] [--errors]`. Errors are only ever listed for the part that may be looked at. */
export function benchArguments(): { folder: string; parts: Part[]; showsErrors: boolean } {
  const flag = { type: "boolean" } as const;
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { seen: flag, errors: flag } });
  const [folder] = positionals;
  if (folder === undefined) throw new Error("Name the data folder.");
  const seen = { name: "seen two thirds", has: (id: string) => !isHeldOut(id) };
  const showsErrors = values.errors === true;
  const others = [
    { name: "held-out third", has: isHeldOut },
    { name: "all", has: () => true },
  ];
  return { folder, parts: values.seen || showsErrors ? [seen] : [seen, ...others], showsErrors };
}

export async function transcriptsIn(path: string): Promise<Transcript[]> {
  const transcripts: Transcript[] = [];
  for await (const record of readTranscripts(path)) {
    if (!record.transcript) throw new Error(describeBadRecord(record));
    transcripts.push(record.transcript);
  }
  return transcripts;
}

export function recordsById<T extends { readonly id: string }>(path: string): Map<string, T> {
  const records: T[] = readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return new Map(records.map((record) => [record.id, record]));
}

export function share(part: number, whole: number): string {
  return `${part}/${whole} (${((100 * part) / whole).toFixed(1)}%)`;
}
