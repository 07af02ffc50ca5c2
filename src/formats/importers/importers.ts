import type { LogFormat } from "../logs/step.ts";
import { langfuse } from "../logs/traces/langfuse.ts";
import { langsmith } from "../logs/traces/langsmith.ts";
import { openTelemetry } from "../logs/traces/otel.ts";
import { casino } from "./casino.ts";
import { chatItems, chatLog, chatMessages, pastedChat } from "./chat-log.ts";
import { craigslistBargain } from "./craigslist-bargain.ts";
import { dealOrNoDeal } from "./deal-or-no-deal.ts";
import { hasFields, type Importer } from "./importer.ts";
import { jobInterview } from "./job-interview.ts";
import { negochat } from "./negochat.ts";
import { negotiationArena } from "./negotiation-arena.ts";
import { pact } from "./pact.ts";
import { principalBench } from "./principal-bench.ts";
import { turnTable } from "./turn-table.ts";

const transcript: Importer = {
  name: "transcript",
  recognises: (record) => hasFields(record, "turns") || hasFields(record, "kind") || hasFields(record, "context"),
  read: ([{ value }]) => [value],
};

/** The first that recognises a record reads it. */
export const IMPORTERS: readonly (Importer | LogFormat)[] = [
  negochat,
  openTelemetry,
  langsmith,
  langfuse,
  chatLog,
  transcript,
  casino,
  craigslistBargain,
  dealOrNoDeal,
  jobInterview,
  negotiationArena,
  pact,
  principalBench,
  chatMessages,
  pastedChat,
  turnTable,
  chatItems,
];
