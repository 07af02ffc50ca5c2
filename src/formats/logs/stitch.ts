// Joins the steps of one conversation into one history, in which nothing comes twice and nothing is lost.
import { isRecord } from "../../base/is-record.ts";
import { groupBy } from "../../base/lists.ts";
import { shortHashOf } from "../hash.ts";
import { callsByResult, type LogEntry, type LoggedCall, unknownEntry, unpacked } from "./entry.ts";
import type { ModelCall } from "./model-call.ts";
import type { LogStep } from "./step.ts";
import { meaningOfTool } from "./tools/names.ts";
import { contentOfResult } from "./tools/results.ts";
import type { ToolMap } from "./tools/tool-map.ts";

const hashes = new WeakMap<LogEntry, string>();

/** The same for an entry in a response and in the next request, which may spell it differently. */
export function hashOfEntry(entry: LogEntry): string {
  const hash = hashes.get(entry) ?? shortHashOf(JSON.stringify(essenceOf(entry), withSortedKeys));
  hashes.set(entry, hash);
  return hash;
}

function essenceOf(entry: LogEntry): unknown[] {
  if (entry.kind === "words") return [entry.role, entry.text.trim()];
  if (entry.kind === "call") return ["call", entry.name, unpacked(entry.arguments) || {}];
  if (entry.kind === "result") return ["result", contentOfResult(entry.value)];
  return [entry];
}

function withSortedKeys(_: string, value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

/** A history leaves out earlier reasoning, so that is never compared. */
export function isCompared({ kind }: LogEntry): boolean {
  return kind !== "reasoning";
}

const isPrompt = (entry: LogEntry): boolean => entry.kind === "words" && entry.role === "system";

/** One agent's history. */
interface History {
  readonly first: ModelCall;
  readonly entries: LogEntry[];
  /** The hashes of its entries, without system prompts, which are kept apart since each call repeats them. */
  readonly hashes: string[];
  readonly prompts: Set<string>;
  /** How many entries it had after each call, and when that call began. */
  readonly marks: { readonly length: number; readonly at: number }[];
  last: ModelCall;
}

/** A trace may hold other models' calls too, such as a summariser's. This many are told apart. */
const MAX_HISTORIES_TRIED = 8;

/** How much of a history a call may leave out and still be matched against it. */
const MAX_ENTRIES_SKIPPED = 500;

/** One call for each agent among the steps, holding all that it was sent, said and did. */
export function stitchSteps(given: readonly LogStep[], tools?: ToolMap): ModelCall[] {
  const isTimed = given.every(({ startedAt, call, tool }) => startedAt !== undefined || !(call ?? tool));
  const steps = isTimed ? given.toSorted((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0)) : given;
  const timeOf = (step: LogStep, index: number): number => (isTimed ? (step.startedAt ?? 0) : index);
  const hasCalls = steps.some(({ call }) => call);
  const histories: History[] = [];
  for (const [index, step] of steps.entries()) {
    const call = hasCalls ? step.call : step.span?.call;
    if (call) extend(histories, call, timeOf(step, index));
  }

  const parents = new Set(steps.map(({ parentId }) => parentId));
  const runs = steps.flatMap((step, index) => {
    const { tool, isLikelyTool } = step.span ?? {};
    const acts = tool && !["unknown", "look-up", "ignore"].includes(meaningOfTool(tool.name, tools).does);
    const isLeaf = step.spanId === undefined || !parents.has(step.spanId);
    const run = step.tool ?? (isLeaf && (acts || isLikelyTool) ? tool : undefined);
    return run ? [{ ...run, at: timeOf(step, index) }] : [];
  });
  const unknown = steps.flatMap((step) => step.unknown ?? []);
  if (histories.length === 0 && runs.length + unknown.length > 0) extend(histories, { asked: [], answered: [] }, 0);
  // What belongs to no model's call goes with the longest history.
  const [main] = histories.toSorted((a, b) => b.entries.length - a.entries.length);
  if (!main) return [];
  const added = addedByRuns(runs, histories, main);
  const known = new Set(histories.flatMap(({ entries }) => entries.map(hashOfEntry)));
  const outermost = steps
    .filter(({ parentId }) => parentId === undefined)
    .flatMap(({ span }) => span?.call?.answered ?? []);
  // Code around the model can speak for the agent, and only the outermost span shows that.
  const spoken = outermost.filter(
    (entry) =>
      (entry.kind === "call" || (entry.kind === "words" && entry.role === "assistant")) &&
      !known.has(hashOfEntry(entry)),
  );
  return histories.map((history) => {
    const { first, last } = history;
    const entries = history.entries.flatMap((entry) => [entry, ...(added.get(entry) ?? [])]);
    const all = history === main ? [...(added.get(undefined) ?? []), ...entries, ...spoken, ...unknown] : entries;
    const cut = first.asked.length;
    return {
      asked: all.slice(0, cut),
      answered: all.slice(cut),
      responseId: last.responseId,
      previousResponseId: first.previousResponseId,
    };
  });
}

/** Adds a call to the history that it goes on from, or starts another. */
function extend(histories: History[], call: ModelCall, at: number): void {
  const prompts = call.asked.filter(isPrompt);
  const sent = call.asked.filter((entry) => isCompared(entry) && !isPrompt(entry));
  const sentHashes = sent.map(hashOfEntry);
  const fits = histories.slice(-MAX_HISTORIES_TRIED).flatMap((history) => {
    const isChained = call.previousResponseId !== undefined;
    const repeated = isChained ? 0 : repeatedCount(history.hashes, sentHashes);
    const isSameAgent = prompts.every((prompt) => history.prompts.has(hashOfEntry(prompt)));
    // Under a new prompt, it is the same agent only if it was sent some of its own words.
    const goesOn = isChained || isSameAgent || repeated > 1;
    return goesOn ? [{ history, repeated }] : [];
  });
  const [best] = fits.reverse().sort((a, b) => b.repeated - a.repeated);
  const history = best?.history ?? { first: call, last: call, entries: [], hashes: [], prompts: new Set(), marks: [] };
  if (!best) histories.push(history);
  const lastRepeated = best ? call.asked.indexOf(sent[best.repeated - 1] as LogEntry) : -1;
  const fresh = call.asked.filter((entry, index) =>
    isPrompt(entry) ? !history.prompts.has(hashOfEntry(entry)) : index > lastRepeated,
  );
  for (const entry of [...fresh, ...call.answered]) {
    history.entries.push(entry);
    if (isPrompt(entry)) history.prompts.add(hashOfEntry(entry));
    else if (isCompared(entry)) history.hashes.push(hashOfEntry(entry));
  }
  history.marks.push({ length: history.entries.length, at });
  history.last = call;
}

/**
 * How many of the entries that a call was sent are known already. They may be the whole history, only its end, or the
 * history without an answer that was tried again.
 */
function repeatedCount(known: readonly string[], sent: readonly string[]): number {
  let inOrder = 0;
  for (const hash of known.slice(-sent.length - MAX_ENTRIES_SKIPPED)) if (hash === sent[inOrder]) inOrder++;
  // A lone message that was also sent earlier, such as "No.", is a new one unless it stands at an end.
  return inOrder === 1 && known[0] !== sent[0] && known.at(-1) !== sent[0] ? 0 : inOrder;
}

type Run = NonNullable<LogStep["tool"]> & { readonly at: number };

/** What the runs of tools add after each entry: a result that no history shows, or a call that no model asked for. */
function addedByRuns(
  runs: readonly Run[],
  histories: readonly History[],
  main: History,
): Map<LogEntry | undefined, LogEntry[]> {
  const added = new Map<LogEntry | undefined, LogEntry[]>();
  if (runs.length === 0) return added;
  const entries = histories.flatMap((history) => history.entries);
  const answered = new Set(callsByResult(entries).values());
  const byName = groupBy(
    entries.filter((entry) => entry.kind === "call"),
    ({ name }) => name,
  );
  const add = (after: LogEntry | undefined, ...more: LogEntry[]): void => {
    if (!added.has(after)) added.set(after, []);
    added.get(after)?.push(...more);
  };
  for (const { at, result, ...run } of runs) {
    const ran: LoggedCall = { kind: "call", ...run };
    const candidates = byName.get(run.name) ?? [];
    const place = candidates.findLastIndex(
      (call) =>
        !isRecord(unpacked(run.arguments)) ||
        hashOfEntry(call) === hashOfEntry(ran) ||
        (run.id !== undefined && call.id === run.id),
    );
    const [asked] = place < 0 ? [] : candidates.splice(place, 1);
    const results: LogEntry[] = result ? [{ kind: "result", id: (asked ?? ran).id, name: run.name, ...result }] : [];
    if (!asked) add(main.entries[(main.marks.findLast((mark) => mark.at <= at)?.length ?? 0) - 1], ran, ...results);
    else if (!answered.has(asked)) add(asked, ...results);
  }
  return added;
}

/** A call's whole history. One that goes on from a response which the log lacks says so. */
export function entriesOfCall({ asked, answered, previousResponseId }: ModelCall): LogEntry[] {
  const lack =
    previousResponseId === undefined ? [] : [unknownEntry("the earlier response that this call goes on from")];
  return [...lack, ...asked, ...answered];
}
