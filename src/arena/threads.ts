import { setImmediate as nextTick } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import type { Piscina } from "piscina";
import { packageFile } from "../formats/package-files.ts";
import type { Batch, Host } from "./host.ts";
import type { Study } from "./study.ts";

export interface Threads {
  playBatch(games: readonly number[]): Promise<Batch>;
  close(): Promise<void>;
}

/**
 * Plays local games on `count` threads. The first `aloneMs` of work is done in this one, so that a small study is over
 * before threads would have started.
 */
export function threadsFor(study: Study, host: Host, count: number, aloneMs: number): Threads {
  let pool: Promise<Piscina> | undefined;
  let workedMs = 0;
  return {
    async playBatch(games) {
      // Lets signals and timers through between batches.
      await nextTick();
      if (count > 1 && workedMs >= aloneMs) {
        pool ??= startPool(study, count);
        return (await pool).run(games);
      }
      const batch = await host.playBatch(games);
      workedMs += batch.elapsedMs;
      return batch;
    },
    close: async () => (await pool)?.destroy(),
  };
}

async function startPool(study: Study, count: number): Promise<Piscina> {
  const { Piscina } = await import("piscina");
  const filename = pathToFileURL(packageFile("dist", "play.worker.js")).href;
  return new Piscina({
    filename,
    workerData: study,
    minThreads: count,
    maxThreads: count,
    concurrentTasksPerWorker: 2,
  });
}
