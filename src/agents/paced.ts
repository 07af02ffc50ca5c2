import { setTimeout as sleep } from "node:timers/promises";
import type { Agent } from "./agent.ts";

export interface Pace {
  /** Requests in flight at once. */
  readonly concurrency?: number;
  readonly requestsPerMinute?: number;
}

/** The same agent, asked no faster than it allows. Requests go in the order in which they came, evenly spaced. */
export function paced(agent: Agent, { concurrency = Infinity, requestsPerMinute = Infinity }: Pace): Agent {
  const waiting: (() => void)[] = [];
  let inFlight = 0;
  let nextStart = 0;
  return {
    async reply(request) {
      // A request that ends hands its place straight to the next, so that a newcomer cannot take it in between.
      if (inFlight < concurrency) inFlight++;
      else await new Promise<void>((resolve) => waiting.push(resolve));
      try {
        const waitMs = nextStart - performance.now();
        nextStart = Math.max(nextStart, performance.now()) + 60_000 / requestsPerMinute;
        if (waitMs > 0) await sleep(waitMs);
        return await agent.reply(request);
      } finally {
        const next = waiting.shift();
        if (next) next();
        else inFlight--;
      }
    },
    close: () => agent.close(),
  };
}
