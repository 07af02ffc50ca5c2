// Gathers a file's steps into negotiations. Only so much waits at once, so memory stays flat however long the file is.
import { shortHashOf } from "../hash.ts";
import { MEGABYTE } from "../stream/bytes.ts";
import type { LogEntry } from "./entry.ts";
import type { LogFacts } from "./log-transcript.ts";
import type { LogStep } from "./step.ts";
import { entriesOfCall, hashOfEntry, isCompared, stitchSteps } from "./stitch.ts";
import type { ToolMap } from "./tools/tool-map.ts";

const MAX_WAITING_CHARACTERS = 32 * MEGABYTE;
const MAX_WAITING_GROUPS = 2_000;

/** Where a step came from. `length` is its share of its record's characters. */
export interface StepSource {
  readonly line: number;
  readonly format: string;
  readonly length: number;
}

export interface MergedLog {
  readonly line: number;
  readonly format: string;
  readonly entries: readonly LogEntry[];
  readonly facts: LogFacts;
}

interface Group {
  readonly line: number;
  readonly format: string;
  length: number;
  steps: LogStep[];
  readonly keys: Set<string>;
}

/** Groups that may still grow, each found by any of its keys. */
class WaitingGroups {
  /** The one that has waited longest for a step comes first. */
  readonly #groups = new Set<Group>();
  readonly #byKey = new Map<string, Set<Group>>();
  #length = 0;

  find(key: string): Group | undefined {
    return this.#byKey.get(key)?.values().next().value;
  }

  put(group: Group): void {
    this.#groups.add(group);
    this.#length += group.length;
    for (const key of group.keys) this.#byKey.set(key, (this.#byKey.get(key) ?? new Set()).add(group));
  }

  take(group: Group): Group {
    this.#groups.delete(group);
    this.#length -= group.length;
    for (const key of group.keys) {
      const groups = this.#byKey.get(key);
      if (groups?.delete(group) && groups.size === 0) this.#byKey.delete(key);
    }
    return group;
  }

  /** Those that there is no more room for, or at the end all, in the order of the file. */
  *release(isEnd: boolean): Generator<Group> {
    for (const group of isEnd ? [...this.#groups].sort((a, b) => a.line - b.line) : this.#groups) {
      if (!isEnd && this.#length <= MAX_WAITING_CHARACTERS && this.#groups.size <= MAX_WAITING_GROUPS) return;
      yield this.take(group);
    }
  }
}

/** Steps are joined by their trace first, and then by their conversation, their responses' ids, or their history. */
export class LogMerger {
  readonly #traces = new WaitingGroups();
  readonly #threads = new WaitingGroups();
  readonly #tools: ToolMap | undefined;

  constructor(tools?: ToolMap) {
    this.#tools = tools;
  }

  add(step: LogStep, source: StepSource): void {
    if (step.traceId === undefined) {
      this.#addToThread(step, source);
      return;
    }
    const found = this.#traces.find(step.traceId);
    const group = found ? this.#traces.take(found) : { ...source, length: 0, steps: [], keys: new Set([step.traceId]) };
    group.steps.push(step);
    group.length += source.length;
    this.#traces.put(group);
  }

  /** The negotiations that can wait no longer, or at the end all that are left. */
  *release(isEnd: boolean): Generator<MergedLog> {
    for (const trace of this.#traces.release(isEnd)) {
      const { steps } = trace;
      const threadId = steps.find((step) => step.threadId)?.threadId;
      const startedAt = steps.find((step) => step.call)?.startedAt;
      for (const [index, call] of stitchSteps(steps, this.#tools).entries()) {
        const facts = { id: numbered(steps[0]?.traceId, index) };
        this.#addToThread({ call, threadId, startedAt, facts }, { ...trace, length: JSON.stringify(call).length });
      }
    }
    for (const { line, format, steps } of this.#threads.release(isEnd)) {
      const facts = steps.reduceRight<LogFacts>((later, step) => withStated(later, step.facts), {});
      const id = steps.find((step) => step.threadId)?.threadId ?? facts.id;
      const lone = steps.length === 1 ? steps[0]?.call : undefined;
      for (const [index, call] of (lone ? [lone] : stitchSteps(steps, this.#tools)).entries()) {
        yield { line, format, entries: entriesOfCall(call), facts: { ...facts, id: numbered(id, index) } };
      }
    }
  }

  #addToThread(step: LogStep, { line, format, length }: StepSource): void {
    const { threadId, call } = step;
    const keyed = (kind: string, id: string | undefined): string[] => (id === undefined ? [] : [`${kind} ${id}`]);
    const taken = (keys: readonly string[]): Group[] =>
      keys.flatMap((key) => {
        const group = this.#threads.find(key);
        return group ? [this.#threads.take(group)] : [];
      });
    const keys = [
      ...keyed("thread", threadId),
      ...keyed("gave", call?.responseId),
      ...keyed("needs", call?.previousResponseId),
    ];
    const before = taken([...keyed("thread", threadId), ...keyed("gave", call?.previousResponseId)]);
    const after = taken(keyed("needs", call?.responseId));
    const alone: Group = { line, format, length, steps: [step], keys: new Set(keys) };
    const isLinked = threadId !== undefined || call?.previousResponseId !== undefined || after.length > 0;
    const group = isLinked ? this.#joined([...before, alone, ...after]) : this.#byHistory(alone, step);
    // Only the ends of a chain of responses can be linked to, which keeps its keys few.
    const linked = [before.length > 0 && call?.previousResponseId, after.length > 0 && call?.responseId];
    for (const id of linked.filter(Boolean)) for (const kind of ["gave", "needs"]) group.keys.delete(`${kind} ${id}`);
    if (threadId !== undefined) for (const key of keys.slice(1)) group.keys.delete(key);
    this.#threads.put(group);
  }

  #joined(groups: readonly Group[]): Group {
    const [first, ...others] = groups as [Group, ...Group[]];
    // A history of several calls must never be replaced by a longer call.
    for (const { keys, steps } of groups) {
      if (steps.length === 1) for (const key of keys) if (/^(is|starts) /.test(key)) keys.delete(key);
    }
    for (const { steps, keys, length } of others) {
      for (const step of steps) first.steps.push(step);
      first.length += length;
      for (const key of keys) first.keys.add(key);
    }
    return first;
  }

  /** With no id to go by, a call goes on from the one whose whole history it starts with. Only the longer is kept. */
  #byHistory(group: Group, step: LogStep): Group {
    const starts = hashesOfStarts(step);
    const whole = starts.pop();
    if (whole === undefined) return group;
    const earlierHash = starts.findLast((hash) => this.#threads.find(`is ${hash}`));
    const earlier = earlierHash === undefined ? undefined : this.#threads.find(`is ${earlierHash}`);
    const later = earlier ? undefined : this.#threads.find(`starts ${whole}`);
    if (later) {
      // An export may have the newest call first. The same call once more would be another negotiation's.
      this.#threads.take(later).keys.delete(`starts ${whole}`);
      return later;
    }
    const known = earlier ? starts.indexOf(earlierHash as string) + 1 : 0;
    for (const hash of starts.slice(known)) group.keys.add(`starts ${hash}`);
    group.keys.add(`is ${whole}`);
    if (!earlier) return group;
    for (const key of this.#threads.take(earlier).keys) if (key.startsWith("starts ")) group.keys.add(key);
    return { ...group, line: earlier.line, steps: [{ ...step, facts: earlier.steps[0]?.facts }] };
  }
}

/** What an earlier step states stands, and a later one fills in the rest. */
function withStated(facts: LogFacts, earlier: LogFacts = {}): LogFacts {
  return { ...facts, ...Object.fromEntries(Object.entries(earlier).filter(([, value]) => value !== undefined)) };
}

/** One trace or conversation may hold several agents' histories. */
function numbered(id: string | undefined, index: number): string | undefined {
  return index > 0 && id !== undefined ? `${id}-${index + 1}` : id;
}

/** A hash for each start of a call's history, from its first entry to all of them. */
function hashesOfStarts({ call, facts: { id, ...facts } = {} }: LogStep): string[] {
  // A list of messages under an id of its own is a whole negotiation, however another may start.
  let hash = JSON.stringify([facts, call?.answered.length === 0 ? id : undefined]);
  return [...(call?.asked ?? []), ...(call?.answered ?? [])].filter(isCompared).map((entry) => {
    hash = shortHashOf(hash + hashOfEntry(entry));
    return hash;
  });
}
