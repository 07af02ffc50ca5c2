import { casino } from "./casino.ts";
import { chatLog, chatMessages } from "./chat-log.ts";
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
export const IMPORTERS: readonly Importer[] = [
  negochat,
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
  turnTable,
];
