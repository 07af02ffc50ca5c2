// What every log is turned into first, whoever wrote it: a flat list of words, calls and results.
import { isRecord } from "../../base/is-record.ts";
import { parseJson } from "../parse-json.ts";

export interface LoggedWords {
  readonly kind: "words";
  /** `system`, `user` or `assistant`, or any other role as it was written. */
  readonly role: string;
  readonly text: string;
  /** The assistant wrote it on its way to a tool call. */
  readonly isBesideCall?: boolean;
}

export interface ToolCall {
  readonly name: string;
  readonly id?: string;
  /** An object, or its JSON text. */
  readonly arguments?: unknown;
}

export interface ToolResult {
  /** Text, or data. */
  readonly value: unknown;
  /** The log itself marks the call as failed or denied. */
  readonly isError?: boolean;
}

export interface LoggedCall extends ToolCall {
  readonly kind: "call";
}

export interface LoggedResult extends ToolResult {
  readonly kind: "result";
  readonly id?: string;
  readonly name?: string;
}

export type LogEntry =
  | LoggedWords
  | LoggedCall
  | LoggedResult
  | { readonly kind: "reasoning"; readonly text: string }
  /** `what` is a phrase that names it, such as `the item "computer_call"`. */
  | { readonly kind: "unknown"; readonly what: string };

export function unknownEntry(what: string): LogEntry {
  return { kind: "unknown", what };
}

/** Logs often hold data as JSON text. Any other value is given back as it is. */
export function unpacked(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  const parsed = parseJson(value);
  return "value" in parsed ? parsed.value : value;
}

/** The fields of an object, or none for any other value. */
export function fieldsIn(value: unknown): Readonly<Record<string, unknown>> {
  return isRecord(value) ? value : {};
}

/** The first of these that can be an id or a name. */
export function firstName(...values: readonly unknown[]): string | undefined {
  const found = values.find((value) => (typeof value === "string" && value !== "") || typeof value === "number");
  return found === undefined ? undefined : String(found);
}

/** Null, blank text, or an empty list or object. */
export function holdsNothing(value: unknown): boolean {
  if (typeof value === "string") return value.trim() === "";
  return value === undefined || value === null || (typeof value === "object" && Object.keys(value).length === 0);
}

/** Pairs each result with its call: by id, or else by name, or else in order. Ids may come round again. */
export function callsByResult(entries: readonly LogEntry[]): Map<LoggedResult, LoggedCall> {
  const pairs = new Map<LoggedResult, LoggedCall>();
  const byId = new Map<string, LoggedCall>();
  // The calls that were made together last, and have no result yet.
  let open = new Set<LoggedCall>();
  let isNewRound = true;
  for (const entry of entries) {
    if (entry.kind === "call") {
      if (isNewRound) open = new Set();
      open.add(entry);
      if (entry.id !== undefined) byId.set(entry.id, entry);
    } else if (entry.kind === "result") {
      const call = byId.get(entry.id ?? "") ?? firstThatFits(open, entry);
      if (call) {
        pairs.set(entry, call);
        open.delete(call);
        byId.delete(call.id ?? "");
      }
    }
    isNewRound = entry.kind === "result" || (entry.kind !== "call" && (isNewRound || entry.kind === "words"));
  }
  return pairs;
}

/** No model makes more calls at once, and a search through all of them would be slow. */
const MAX_CALLS_TRIED = 200;

function firstThatFits(calls: Iterable<LoggedCall>, { id, name }: LoggedResult): LoggedCall | undefined {
  let tried = 0;
  for (const call of calls) {
    if ((id === undefined || call.id === undefined) && (name ?? call.name) === call.name) return call;
    if (++tried > MAX_CALLS_TRIED) break;
  }
  return undefined;
}
