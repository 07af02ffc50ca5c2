import { setTimeout as sleep } from "node:timers/promises";
import { type Model, ModelError, type ModelFailure } from "./model.ts";

export interface RetryOptions {
  readonly retries: number;
  /** The longest single wait. A provider that asks for more is not tried again early: the call fails at once. */
  readonly maxWaitMs: number;
  readonly wait?: (ms: number, signal?: AbortSignal) => Promise<unknown>;
}

const PASSING: ReadonlySet<ModelFailure> = new Set(["rate-limit", "overloaded", "unreachable", "timeout"]);
const FIRST_WAIT_MS = 500;

/** Tries again after a failure that may pass: when the provider says, or else after waits that double. */
export function retrying(model: Model, options: RetryOptions): Model {
  const { retries, maxWaitMs, wait = (ms, signal) => sleep(ms, undefined, { signal }) } = options;
  const ask: Model["ask"] = async (request) => {
    for (let attempt = 0; ; attempt++) {
      try {
        return await model.ask(request);
      } catch (error) {
        if (!(error instanceof ModelError) || !PASSING.has(error.kind) || attempt >= retries) throw error;
        // The jitter keeps a study's games from all coming back at the same instant.
        const waitMs =
          error.retryAfterMs ?? Math.min(maxWaitMs, FIRST_WAIT_MS * 2 ** attempt * (0.75 + Math.random() / 2));
        if (waitMs > maxWaitMs) {
          throw new ModelError(
            error.kind,
            `${error.message} It asks for a wait of ${Math.ceil(waitMs / 1000)} s.`,
            waitMs,
          );
        }
        await wait(waitMs, request.signal).catch(() => request.signal?.throwIfAborted());
      }
    }
  };
  return { name: model.name, ask };
}
