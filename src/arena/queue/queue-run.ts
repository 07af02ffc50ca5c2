import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DealwrightError, UnreachableError } from "../../base/errors.ts";
import { fileError } from "../../formats/file-error.ts";
import { writePrivateFile } from "../../formats/private-files.ts";
import { WORKING_FILES } from "../claim.ts";
import type { Lane } from "../dispatch.ts";
import type { Batch } from "../host.ts";
import type { Study } from "../study.ts";
import {
  type Job,
  LEASE_SECONDS,
  openQueue,
  productVersion,
  QUEUE,
  type Queue,
  SCHEMA,
  type Setback,
} from "./queue.ts";

export interface QueueRunOptions {
  readonly out: string;
  /** Batches in the queue at once. It must be more than all the workers can play at once, or some will idle. */
  readonly concurrency?: number;
  /** Writes a batch to the folder. Only then is it removed from the database. */
  readonly take: (batch: Batch) => void;
  readonly onSetback?: (message: string) => void;
}

export interface QueuedRun {
  laneFor(isLocal: boolean): Lane;
  close(): Promise<void>;
}

const DEFAULT_BATCHES_QUEUED = 64;
const BATCH_MS = 300;
const POLL_MS = 25;
const EXPIRY_CHECK_MS = 1000;
const ROWS_A_POLL = 16;
/** A batch goes back to the queue for as long as workers keep dying. */
const RETRY_LIMIT = 1_000_000;
/** What a killed run left is kept this long for it to resume, and is then removed by any other run. */
const MAX_UNSEEN_DAYS = 30;

/** Puts a study where workers can find it, and takes in what they played while this run was down. */
export async function queueRun(address: string, study: Study, options: QueueRunOptions): Promise<QueuedRun> {
  const queue = await openQueue(address);
  const idFile = join(options.out, WORKING_FILES.queueRun);
  const run = randomUUID();
  const waiting = new Map<string, { resolve(batch: Batch): void; reject(error: unknown): void }>();
  const setbacks = new Set<string>();
  let failure: unknown;
  let isOpen = true;

  /** Says whether there was anything to collect. */
  async function collect(from: string): Promise<boolean> {
    const sql = `select id, job, batch from ${SCHEMA}.played where run = $1 order by id limit ${ROWS_A_POLL}`;
    const rows = await queue.query<{ id: string; job: string; batch: string }>(sql, [from]);
    for (const { job, batch: json } of rows) {
      const batch: Batch = JSON.parse(json);
      options.take(batch);
      waiting.get(job)?.resolve(batch);
      waiting.delete(job);
    }
    if (rows.length > 0)
      await queue.query(`delete from ${SCHEMA}.played where id = any($1)`, [rows.map(({ id }) => id)]);
    return rows.length > 0;
  }

  async function poll(): Promise<void> {
    for (let checked = 0; isOpen; ) {
      if (!(await collect(run))) await sleep(POLL_MS);
      if (performance.now() - checked < EXPIRY_CHECK_MS) continue;
      checked = performance.now();
      await keepHouse();
    }
  }

  async function keepHouse(): Promise<void> {
    await queue.boss.expire();
    const ours = await queue.query(`update ${SCHEMA}.runs set seen = now() where id = $1 returning id`, [run]);
    if (ours.length === 0) throw lost();
    const sql = `select distinct output->>'setback' as setback from ${SCHEMA}.job
      where name = $1 and data->>'run' = $2 and output ? 'setback'`;
    for (const { setback } of await queue.query<Setback>(sql, [QUEUE, run])) {
      if (!setbacks.has(setback)) options.onSetback?.(setback);
      setbacks.add(setback);
    }
  }

  try {
    const earlier = existsSync(idFile) ? readFileSync(idFile, "utf8") : undefined;
    if (earlier) {
      while (await collect(earlier));
      await forget(queue, earlier);
    }
    const abandoned = `select id from ${SCHEMA}.runs where seen < now() - interval '${MAX_UNSEEN_DAYS} days'`;
    for (const { id } of await queue.query<{ id: string }>(abandoned)) await forget(queue, id);
    writePrivateFile(idFile, run);
    await queue.query(`insert into ${SCHEMA}.runs values ($1, $2, $3)`, [run, productVersion(), JSON.stringify(study)]);
  } catch (error) {
    await queue.close();
    throw error instanceof DealwrightError ? error : fileError(idFile, error);
  }
  const polling = poll().catch((error: unknown) => {
    failure = error;
    for (const { reject } of waiting.values()) reject(error);
  });

  const playBatch: Lane["playBatch"] = (games) =>
    new Promise((resolve, reject) => {
      if (failure) throw failure;
      const id = randomUUID();
      waiting.set(id, { resolve, reject });
      const data: Job = { run, games };
      const settings = { id, expireInSeconds: LEASE_SECONDS, retryLimit: RETRY_LIMIT };
      // pg-boss answers null, and not an error, where its queue has been dropped.
      queue.boss.send(QUEUE, data, settings).then((sent) => sent ?? reject(lost()), reject);
    });

  return {
    laneFor: (isLocal) => ({
      width: options.concurrency ?? DEFAULT_BATCHES_QUEUED,
      batchMs: isLocal ? BATCH_MS : undefined,
      playBatch,
    }),
    async close() {
      isOpen = false;
      await polling;
      try {
        if (failure) return;
        await forget(queue, run);
        rmSync(idFile, { force: true });
      } finally {
        await queue.close();
      }
    },
  };
}

function lost(): UnreachableError {
  return new UnreachableError("queue_lost", "This run has been removed from the queue's database.");
}

async function forget(queue: Queue, run: string): Promise<void> {
  await queue.query(`delete from ${SCHEMA}.job where name = $1 and data->>'run' = $2`, [QUEUE, run]);
  await queue.query(`delete from ${SCHEMA}.runs where id = $1`, [run]);
}
