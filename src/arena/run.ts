import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { Facilities } from "../agents/kinds.ts";
import { InputError, UnreachableError } from "../base/errors.ts";
import { sumOf } from "../base/numbers.ts";
import { claimFolder, type Earlier, WORKING_FILES } from "./claim.ts";
import { dispatch, type Lane } from "./dispatch.ts";
import { manifestOf, type StoredGame } from "./folder.ts";
import { type Follower, followerOf } from "./follow.ts";
import { type Batch, type Host, hostOf, type Trouble, troublesOf, usagesOf } from "./host.ts";
import { type Journal, openJournal } from "./journal.ts";
import { isPassing } from "./outcome.ts";
import type { GameResult } from "./result.ts";
import { CapReached, meterOf, type Spend, type SpendMeter } from "./spending.ts";
import { everyAgentOf, hasPerson, type Study } from "./study.ts";
import { threadsFor } from "./threads.ts";
import { type TroubleLog, troubleLog } from "./troubles.ts";

export interface RunOptions extends Pick<Facilities, "terminal" | "log"> {
  readonly out: string;
  readonly earlier?: Earlier;
  /** Also play again the games that an agent's own hang, crash or invalid move ended. */
  readonly retryErrors?: boolean;
  /** Threads for built-in strategies, and copies of a program. The default is a thread a core, and one copy. */
  readonly workers?: number;
  /** Games in flight at once with outside agents, or batches waiting in a queue. */
  readonly concurrency?: number;
  readonly cap?: Partial<Spend>;
  /** A Postgres address. Workers then play the games, and this process only writes them. */
  readonly queue?: string;
  /**
   * Is handed the games as they are written, so that reading them keeps pace with playing them. It is called only for a
   * new study of bare strategies: those alone are certain to come in order, and all to be played.
   */
  readonly alongside?: (games: AsyncIterable<StoredGame>) => void;
  /** Hears why a worker of the queue gave a batch back. */
  readonly onSetback?: (message: string) => void;
  readonly onTrouble?: (trouble: Trouble) => void;
  readonly onProgress?: (done: number, games: number, spent: Spend) => void;
}

export interface RunOutcome {
  readonly games: number;
  /** Games in the folder, and how many of them this run played. */
  readonly done: number;
  readonly played: number;
  readonly spent: Spend;
  /** The first game of each agent and kind of error, with how many there were. */
  readonly troubles: readonly (Trouble & { readonly games: number })[];
  readonly errors: number;
  /** Games that count for some agent under test. With none, the study has measured nothing. */
  readonly scored: number;
  /** Games that the study's judge gave no verdict on. */
  readonly unjudged: number;
  /** Why the study has no result: an agent stayed out of reach, or failed to answer in every game. */
  readonly failure?: UnreachableError;
}

const DEFAULT_CONCURRENCY = 8;
const THREAD_BATCH_MS = 40;
/** About what starting threads costs. */
const ALONE_MS = 250;
/** Enough that no thread waits while an earlier batch is being finished. */
const BATCHES_A_THREAD = 4;

/** One run's working state. */
interface Run {
  readonly study: Study;
  readonly options: RunOptions;
  readonly host: Host;
  readonly journal: Journal;
  readonly meter: SpendMeter;
  readonly troubles: TroubleLog;
  readonly follower: Follower;
}

/** Plays whatever games of a study its folder lacks. */
export async function runStudy(study: Study, options: RunOptions): Promise<RunOutcome> {
  const { out, cap = {}, workers: copies, terminal, log } = options;
  refuseUnpriced(study, cap);
  if (options.queue && hasPerson(study)) throw new InputError("no_terminal", "A person cannot play through a queue.");
  const meter = meterOf(cap);
  const troubles = troubleLog(options.onTrouble);
  const host = hostOf(study, { meter, copies, terminal, log, cacheFolder: join(out, WORKING_FILES.cache) });
  const { games, cells } = host.schedule;
  const isBare = cells.every((cell) => cell.isBare && cell.isLocal);
  let release: (() => void) | undefined;
  try {
    if (!options.queue && cells.some((cell) => !cell.isLocal)) await host.startAgents();
    release = claimFolder(out, manifestOf(study, host.schedule), options.earlier ?? "resume");
    const journal = openJournal(out, { games, transcripts: study.transcripts }, (result: GameResult) => {
      const found = troublesOf(result);
      if (found.some(({ kind }) => options.retryErrors || isPassing(kind))) return false;
      for (const trouble of found) troubles.add(trouble);
      for (const usage of usagesOf(result)) meter.add(usage);
      return true;
    });
    const before = journal.count();
    options.onProgress?.(before, games, meter.spent());
    const follower = followerOf(out, games, journal);
    const run: Run = { study, options, host, journal, meter, troubles, follower };
    const playing = before < games && (options.queue ? playQueued(run, options.queue) : playHere(run));
    if (playing && before === 0 && isBare && !options.queue) options.alongside?.(follower.games(playing));
    await playing;
    journal.tidy();
    const [done, played] = [journal.count(), journal.count() - before];
    const count = (effect: Trouble["effect"]): number =>
      sumOf(troubles.all().map((trouble) => (trouble.effect === effect ? trouble.games : 0)));
    const errors = count("no-deal") + count("not-scored");
    const [scored, unjudged] = [done - count("not-scored"), count("not-judged")];
    // A study's own checks say what its errors amount to.
    const failure = failureOf(troubles, errors === games && !study.checks);
    return { games, done, played, spent: meter.spent(), troubles: troubles.all(), errors, scored, unjudged, failure };
  } finally {
    await host.close();
    release?.();
  }
}

async function playHere(run: Run): Promise<void> {
  await playOnThreads(run);
  await playWithAgents(run);
}

async function playOnThreads(run: Run): Promise<void> {
  const { study, host, options, follower } = run;
  const workers = options.workers ?? availableParallelism();
  const threads = threadsFor(study, host, workers, options.workers ? 0 : ALONE_MS);
  const games = unplayed(run, true);
  const lane: Lane = {
    width: workers > 1 ? BATCHES_A_THREAD * workers : 1,
    batchMs: THREAD_BATCH_MS,
    inOrder: true,
    playBatch: (batch) => follower.keptUp().then(() => threads.playBatch(batch)),
  };
  await dispatch(games, lane, (batch) => keep(run, batch)).finally(threads.close);
}

function playWithAgents(run: Run): Promise<void> {
  const { workers = 1, concurrency = Math.max(DEFAULT_CONCURRENCY, 2 * workers) } = run.options;
  const giveUp = (error: unknown): undefined | Promise<never> =>
    error instanceof CapReached ? undefined : Promise.reject(error);
  const lane: Lane = {
    width: hasPerson(run.study) ? 1 : concurrency,
    playBatch: (games) => run.host.playBatch(games).catch(giveUp),
  };
  return dispatch(unplayed(run, false), lane, (batch) => keep(run, batch));
}

async function playQueued(run: Run, address: string): Promise<void> {
  const { queueRun: submit } = await import("./queue/queue-run.ts");
  const { study, options, meter } = run;
  const take = (batch: Batch): void => {
    if (batch.games.every(run.journal.has)) return;
    meter.add(batch.spend);
    keep(run, batch);
  };
  const queue = await submit(address, study, { ...options, take });
  try {
    // The queue passes each batch to `take` itself.
    for (const isLocal of [true, false]) await dispatch(unplayed(run, isLocal), queue.laneFor(isLocal), () => {});
  } finally {
    await queue.close();
  }
}

function* unplayed({ host, journal, meter, troubles }: Run, isLocal: boolean): Generator<number> {
  const { cells, games, cellAt } = host.schedule;
  if (!cells.some((cell) => cell.isLocal === isLocal)) return;
  for (let game = 0; game < games; game++) {
    const cell = cellAt(game);
    if (journal.has(game) || cell.isLocal !== isLocal) continue;
    if (!cell.isLocal && (meter.isSpent() || troubles.unreached(false))) return;
    yield game;
  }
}

function keep({ host, journal, meter, options, troubles }: Run, batch: Batch): void {
  const [first = 0] = batch.games;
  if (!journal.has(first)) troubles.follow(batch, host.schedule.cellAt(first));
  journal.append(batch);
  options.onProgress?.(journal.count(), host.schedule.games, meter.spent());
}

function failureOf(troubles: TroubleLog, hasNoResult: boolean): UnreachableError | undefined {
  const unreached = troubles.unreached(true);
  if (unreached) {
    return new UnreachableError("agent_unreachable", `${unreached.agent} is out of reach. ${unreached.message}`);
  }
  const errors = troubles.all().filter(({ effect }) => effect !== "not-judged");
  const [first] = errors;
  // An agent that answers with bad moves was reached, and those moves are the study's result.
  if (!first || !hasNoResult || errors.some(({ kind }) => kind === "invalid-move")) return undefined;
  return new UnreachableError("agent_failed", `Every game ended in an error. ${first.agent}: ${first.message}`);
}

function refuseUnpriced(study: Study, cap: Partial<Spend>): void {
  const unpriced = everyAgentOf(study).find(({ kind, price }) => kind === "model" && !price);
  if (cap.cost === undefined || !unpriced) return;
  const fix = "Give --price INPUT,OUTPUT (for a million tokens), or use --max-calls.";
  throw new InputError("price_missing", `A cap on cost needs the price of ${unpriced.name}. ${fix}`);
}
