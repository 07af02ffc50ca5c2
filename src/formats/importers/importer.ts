import type { z } from "zod";
import { InputError } from "../../base/errors.ts";
import { clipped } from "../../base/words.ts";
import type { Mandate } from "../../deal/mandate.ts";
import type { Role } from "../../deal/terms.ts";
import { FIRST_FAULT_ONLY, schemaError } from "../../record/transcript-schema.ts";
import type { LoggedAgent } from "../logs/log-transcript.ts";
import type { ToolMap } from "../logs/tools/tool-map.ts";

/** What a user can say about a file that the file itself does not. */
export interface ImportOptions {
  /** In a chat log, the role that the assistant plays. */
  readonly assistant?: Role;
  /** In a chat log, who writes the user's messages: the other side's role, or `ROLE.user`. */
  readonly user?: string;
  /** In a chat log, what the agent's tools mean. */
  readonly tools?: ToolMap;
  /** The agent's role and limits. */
  readonly mandate?: Mandate;
}

export interface ImportSource extends ImportOptions {
  /** The file's name, without its extension. */
  readonly name: string;
  /** An id for a negotiation that has none. */
  readonly id: string;
  /** For the importer of an agent's log to say whose it is. */
  readonly onAgent?: (agent: LoggedAgent | undefined) => void;
}

/** One record of a file, with the line that it starts on. */
export interface Part {
  readonly line: number;
  readonly value: unknown;
  /** The length of its text, in characters. */
  readonly length?: number;
}

/** Turns one format into transcripts. To add a format, write one of these and list it in `importers.ts`. */
export interface Importer {
  readonly name: string;
  /** A quick look at one record. A damaged record should still be recognised, so that `read` can name its fault. */
  recognises(record: unknown): boolean;
  /** For a format that spreads a negotiation over many records: the one that this record belongs to. */
  groupOf?(record: unknown): string;
  /** Called when no two records share a negotiation. Throws an `InputError` if their ids seem to number the records. */
  checkSingles?(parts: readonly Part[]): void;
  /** Transcripts in their file form, which are then checked like any other. Throws an `InputError`. */
  read(parts: readonly [Part, ...Part[]], source: ImportSource): readonly unknown[];
}

export function hasFields<K extends string>(record: unknown, ...fields: readonly K[]): record is Record<K, unknown> {
  return typeof record === "object" && record !== null && fields.every((field) => field in record);
}

/** A fault in one record, which may not be the first of its negotiation. */
export class PartError extends InputError {
  readonly line: number;

  constructor({ line }: Pick<Part, "line">, message: string) {
    super("bad_record", message);
    this.line = line;
  }
}

const EXCERPT_LENGTH = 40;

/** The start of some text from a file, in quotes, for a message. */
export function excerptOf(text: string): string {
  return JSON.stringify(clipped(text, EXCERPT_LENGTH));
}

export function parsePart<T extends z.ZodType>(schema: T, part: Part): z.output<T> {
  const result = schema.safeParse(part.value, FIRST_FAULT_ONLY);
  if (!result.success) throw new PartError(part, schemaError(result.error).message);
  return result.data;
}
