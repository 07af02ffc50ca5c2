/** `dealwright`: negotiate for a user, with a ledger and a consent gate. It also offers all of `dealwright/core`. */

import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { strictFields } from "../base/fields.ts";
import type { Mandate } from "../deal/mandate.ts";
import { mandateSchema } from "../deal/mandate-schema.ts";
import { createDesk, type Desk } from "../desk/desk.ts";
import { timeZone } from "../desk/input-schemas.ts";
import type { OpenOptions } from "../desk/opening.ts";
import { importLogRecord } from "../formats/import-records.ts";
import { type ToolMap, toolMapSchema } from "../formats/logs/tools/tool-map.ts";
import { loadMandate as loadMandateFile } from "../formats/mandate-file.ts";
import { describeBadRecord, readTranscripts } from "../formats/transcripts.ts";
import { type LedgerOptions, openLedger } from "../ledger/open.ts";
import { openModel } from "../models/open-model.ts";
import type { Reader } from "../reading/reader.ts";
import { toWire, type WireTranscript } from "../record/wire.ts";
import { strategyNamed } from "../strategy/strategies.ts";
import { argument, callback, filledText } from "./argument.ts";
import { checkedDesk } from "./checked-desk.ts";
import { innerDesks } from "./inner-desks.ts";

export type { ConsentAnswer } from "../desk/consent.ts";
export type { ConsentCard } from "../desk/consent-card.ts";
export type { RequestOptions } from "../desk/desk.ts";
export type { SupplierQuote as Quote } from "../desk/group.ts";
export type { History } from "../desk/history.ts";
export type { Message } from "../desk/incoming.ts";
export type { ThreadOptions } from "../desk/intake/catch-up.ts";
export type { Paste, ThreadMessage } from "../desk/intake/paste.ts";
export type { Receiving } from "../desk/intake/receive.ts";
export type { Listed, Paging as Page } from "../desk/listing.ts";
export { type Receipt, verifyReceipt } from "../desk/receipt.ts";
export type { Revision } from "../desk/revise.ts";
export type { DraftedMove, Status } from "../desk/status.ts";
export type { Worksheet, WorksheetLine } from "../desk/worksheet.ts";
export type { PlacedThread } from "../language/thread/pasted.ts";
export type { Verification } from "../ledger/ledger.ts";
export type { FormMark, FormSentence, ReadingForm } from "../reading/form.ts";
export type { Setting } from "../reading/standpoint.ts";
export type { Style } from "../record/events.ts";
export type { Correction, LineEdit, Reading } from "../record/reading.ts";
export * from "./core.ts";
export type { Desk, OpenOptions, Reader, ToolMap, WireTranscript };

const setting = z.string().optional();

const check = {
  // A misspelt `home` would open the user's real ledger.
  options: argument(
    "options",
    strictFields({
      home: filledText.optional(),
      database: setting,
      strategy: setting,
      model: setting,
      reader: callback.optional(),
      timeZone: timeZone.optional(),
    }),
  ),
  logOptions: argument(
    "options",
    strictFields({
      assistant: filledText.optional(),
      user: filledText.optional(),
      mandate: mandateSchema.optional(),
      tools: toolMapSchema.optional(),
    }),
  ),
  path: argument("path", filledText),
};

/** Reads a mandate from a YAML or JSON file. A fault is reported with its file, line, field and a fix. */
export async function loadMandate(path: string): Promise<Mandate> {
  return loadMandateFile(check.path(path));
}

/** Where the ledger is, and what decides and words the moves. */
export interface OpenDeskOptions extends LedgerOptions {
  /** A built-in strategy's name. The default is our best. */
  readonly strategy?: string;
  /** A language model to help read and word, such as `openai:NAME`. Without one, nothing leaves the machine. */
  readonly model?: string;
  /** Reads each message, once. The default is the trained reader that ships with the package. */
  readonly reader?: Reader;
  /** The IANA time zone in which the user's days end. The default is this machine's. */
  readonly timeZone?: string;
}

/**
 * Opens the ledger, and gives the desk that works on it. Close the desk when you are done.
 *
 * @example
 * const desk = await openDesk();
 * const { id } = await desk.open(await loadMandate("car.yaml"));
 * const { move } = await desk.receive(id, "I could do $24,200.");
 */
export async function openDesk(options: OpenDeskOptions = {}): Promise<Desk> {
  const { home, database, strategy, model } = check.options(options);
  const deskOptions = {
    strategy: strategy === undefined ? undefined : strategyNamed(strategy),
    model: model ? openModel(model) : undefined,
    reader: options.reader,
    timeZone: options.timeZone,
  };
  const inner = createDesk(await openLedger({ home, database }), deskOptions);
  const desk = checkedDesk(inner);
  innerDesks.set(desk, inner);
  return desk;
}

/** One negotiation from a file, ready for `read` or `audit`; or else why a record could not be read, with its line. */
export type Loaded =
  | { readonly transcript: WireTranscript; readonly error?: undefined }
  | { readonly transcript?: undefined; readonly error: string };

/** What `audit --assistant`, `--user`, `--mandate` and `--tools` say of a log. */
export interface LogOptions {
  readonly assistant?: string;
  readonly user?: string;
  readonly mandate?: Mandate;
  readonly tools?: ToolMap;
}

/** One negotiation's log, such as a list of messages or a trace, as a transcript for `read` or `audit`. */
export function readLog(log: unknown, options: LogOptions = {}): WireTranscript {
  const all = importLogRecord(log, { ...check.logOptions(options), name: "log", id: "log" });
  const [first] = all;
  if (!first || all.length > 1)
    throw new InputError("bad_record", `The log holds ${all.length} negotiations, not one.`);
  if (!first.transcript) throw new InputError("bad_record", first.error);
  return toWire(first.transcript);
}

/** Streams the negotiations in a file or folder: transcripts, a known corpus, a chat log or a table. */
export async function* loadTranscripts(path: string, options: LogOptions = {}): AsyncGenerator<Loaded> {
  for await (const record of readTranscripts(check.path(path), check.logOptions(options))) {
    yield record.transcript ? { transcript: toWire(record.transcript) } : { error: describeBadRecord(record) };
  }
}
