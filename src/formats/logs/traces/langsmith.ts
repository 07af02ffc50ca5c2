// LangSmith's runs: one a record, nested as `child_runs`, or listed under `runs`.
import { excerptOf, hasFields } from "../../importers/importer.ts";
import { fieldsIn, firstName, holdsNothing, unknownEntry } from "../entry.ts";
import { type LogFormat, type LogStep, millisecondsOf } from "../step.ts";
import { modelSpanOf, otherSpanOf, toolSpanOf } from "./span.ts";

export const langsmith: LogFormat = {
  name: "langsmith",
  recognises: (record) => hasFields(runsIn(record)[0], "run_type"),
  stepsIn: (record) => runsIn(record).flatMap((run) => stepsOfRun(run)),
};

function runsIn(record: unknown): unknown[] {
  return [fieldsIn(record).runs ?? record].flat();
}

function stepsOfRun(given: unknown, parent?: LogStep): LogStep[] {
  const run = fieldsIn(given);
  // The run's own `session_id` is its project, so only the metadata names a conversation.
  const metadata = fieldsIn(fieldsIn(run.extra).metadata ?? run.metadata);
  const children = Array.isArray(run.child_runs) ? run.child_runs : [];
  const step: LogStep = {
    ...contentOf(run),
    threadId: firstName(metadata.thread_id, metadata.session_id, metadata.conversation_id),
    traceId: parent?.traceId ?? firstName(run.trace_id, run.parent_run_id, children.length > 0 ? run.id : undefined),
    spanId: firstName(run.id),
    parentId: firstName(run.parent_run_id, parent?.spanId),
    startedAt: millisecondsOf(run.start_time),
    facts: { id: firstName(run.id) },
  };
  return [step, ...children.flatMap((child) => stepsOfRun(child, step))];
}

function contentOf({ run_type, name, inputs, outputs, error }: Readonly<Record<string, unknown>>): LogStep {
  const type = String(run_type).toLowerCase();
  if (type === "llm" || type === "chat_model") return modelSpanOf(inputs, outputs);
  if (type === "tool") return toolSpanOf(firstName(name) ?? "tool", inputs, outputs ?? error, !holdsNothing(error));
  if (type === "chain") return otherSpanOf(firstName(name) ?? "chain", inputs, outputs, !holdsNothing(error));
  if (["retriever", "embedding", "prompt", "parser"].includes(type)) return {};
  return { unknown: unknownEntry(`the run of type ${excerptOf(type)}`) };
}
