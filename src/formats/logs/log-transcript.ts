import { InputError } from "../../base/errors.ts";
import { isRecord } from "../../base/is-record.ts";
import { counterpartOf } from "../../deal/roles.ts";
import type { Role } from "../../deal/terms.ts";
import { contextSchema } from "../../record/transcript-schema.ts";
import { contextUnder } from "../given-mandate.ts";
import type { ImportOptions } from "../importers/importer.ts";
import { fieldsIn, firstName, type LogEntry } from "./entry.ts";
import { type LogTurns, turnsOfLog } from "./log-turns.ts";
import { partiesOfLog, roleInPrompt } from "./parties.ts";
import type { UnknownTool } from "./tools/call-turns.ts";

/** What a record may say of its negotiation, beside the messages. */
export interface LogFacts {
  readonly id?: string;
  readonly role?: unknown;
  readonly context?: unknown;
  readonly mandates?: unknown;
}

/** What is known of a log's agent, beyond its transcript. */
export interface LoggedAgent {
  readonly role: Role;
  readonly unknownTools: readonly UnknownTool[];
}

/** A transcript in its file form, which has yet to be checked. */
export interface LogTranscript {
  readonly made: object;
  readonly agent?: LoggedAgent;
}

export function transcriptOfLog(entries: readonly LogEntry[], facts: LogFacts, options: ImportOptions): LogTranscript {
  const stated = contextSchema.safeParse(facts.context).data;
  const context = contextUnder(options.mandate, { ...stated, roles: stated?.roles ?? [] });
  const [briefed, ...others] = Object.keys(fieldsIn(facts.mandates));
  const words = entries.filter((entry) => entry.kind === "words");
  const prompt = words.find(({ role }) => role === "system")?.text ?? "";
  const known = firstName(facts.role, others.length === 0 ? briefed : undefined) ?? roleInPrompt(prompt);

  const readAs = (agent: Role | undefined, roles = context.roles): LogTurns & { readonly role: Role } => {
    const parties = partiesOfLog(options, agent, roles);
    return { ...turnsOfLog(entries, { ...parties, context, tools: options.tools }, options.user), role: parties.role };
  };
  const first = readAs(known);
  // An answer that starts "Seller:" shows that the agent buys.
  const shown = first.role === "assistant" ? first.answeredBy : undefined;
  const { role, turns, notUnderstood, unknownTools, currency } = shown
    ? readAs(counterpartOf({ role: shown }), [shown])
    : first;

  const hasAgent = notUnderstood.length > 0 || turns.some(({ speaker }) => speaker === role);
  if (turns.length === 0 && unknownTools.length === 0 && notUnderstood[0]) {
    throw new InputError("bad_record", `it holds no message, and ${notUnderstood[0].what} was not understood.`);
  }
  const isOpen = facts.context === undefined || facts.context === null || isRecord(facts.context);
  const made = {
    id: facts.id,
    context: isOpen ? { ...(currency && { currency }), ...fieldsIn(facts.context) } : facts.context,
    mandates: facts.mandates,
    turns,
    ...(notUnderstood.length > 0 && { notUnderstood }),
  };
  // Messages under the parties' own names are no agent's log.
  const isLog = hasAgent || words.every((entry) => entry.role === "system" || entry.role === "user");
  return { made, ...(isLog && { agent: { role, unknownTools } }) };
}
