import type { LogEntry, ToolCall, ToolResult } from "./entry.ts";
import type { LogFacts } from "./log-transcript.ts";
import type { ModelCall } from "./model-call.ts";

/** One thing that a log records: a call of a model, a run of a tool, or a span around them. */
export interface LogStep {
  readonly call?: ModelCall;
  readonly tool?: ToolCall & { readonly result?: ToolResult };
  /** A span that is neither. It may wrap others, or be a tool that was not marked as one. */
  readonly span?: { readonly tool?: LogStep["tool"]; readonly isLikelyTool?: boolean; readonly call?: ModelCall };
  /** What it holds that was not understood. */
  readonly unknown?: LogEntry;
  /** The conversation that it is part of, and the trace, which may be just one round of that. */
  readonly threadId?: string;
  readonly traceId?: string;
  readonly spanId?: string;
  readonly parentId?: string;
  /** In milliseconds. */
  readonly startedAt?: number;
  readonly facts?: LogFacts;
}

/** A format whose records are steps, which are merged into negotiations. */
export interface LogFormat {
  readonly name: string;
  recognises(record: unknown): boolean;
  /** Throws an `InputError`. */
  stepsIn(record: unknown): LogStep[];
}

/** An ISO time, or a count of seconds or of any smaller unit since 1970. */
export function millisecondsOf(time: unknown): number | undefined {
  // OpenTelemetry for JavaScript writes seconds and nanoseconds.
  if (Array.isArray(time)) return Number(time[0]) * 1e3 + Number(time[1]) / 1e6 || undefined;
  if (typeof time !== "string" && typeof time !== "number") return undefined;
  const count = Number(time);
  if (Number.isNaN(count)) return Date.parse(String(time)) || undefined;
  return count > 1e17 ? count / 1e6 : count > 1e14 ? count / 1e3 : count > 1e11 ? count : count * 1e3;
}
