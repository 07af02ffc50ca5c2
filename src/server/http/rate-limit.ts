import type { Allowance } from "../limits.ts";

const SWEEP_EVERY_MS = 60_000;

/** Counts a request. Gives 0 if it may go on, or else the seconds to wait. */
type RateLimiter = (name: string, allowance: Pick<Allowance, "perSecond" | "burst">) => number;

/** A leaky bucket for each name, kept as the time at which it will be empty. */
export function rateLimiter(now = (): number => performance.now()): RateLimiter {
  const emptyAt = new Map<string, number>();
  let sweptAt = now();
  return (name, { perSecond, burst }) => {
    const time = now();
    if (time - sweptAt > SWEEP_EVERY_MS) {
      for (const [other, at] of emptyAt) if (at < time) emptyAt.delete(other);
      sweptAt = time;
    }
    const step = 1000 / perSecond;
    const backlog = Math.max(0, (emptyAt.get(name) ?? time) - time) + step;
    if (backlog > burst * step) return (backlog - burst * step) / 1000;
    emptyAt.set(name, time + backlog);
    return 0;
  };
}
