import type { MiddlewareHandler } from "hono";
import { routePath } from "hono/route";
import { type DestinationStream, type Logger, pino } from "pino";
import { DealwrightError, UnreachableError } from "../../base/errors.ts";
import type { LogLevel } from "../defaults.ts";
import type { Env } from "../services.ts";
import { codeOf } from "./errors.ts";

export function openLog(level: LogLevel, destination: DestinationStream = process.stderr): Logger {
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino({ level, base: null, timestamp: pino.stdTimeFunctions.isoTime, formatters }, destination);
}

/** One line a request, built by naming what may be logged: no address, header, body or refusal's words. */
export function logRequests(log: Logger): MiddlewareHandler<Env> {
  return async (c, next) => {
    const started = performance.now();
    await next();
    const { status } = c.res;
    const level = status >= 500 ? "error" : status === 403 || status === 429 ? "warn" : "info";
    if (!log.isLevelEnabled(level)) return;
    const { id, kind } = c.get("credential") ?? {};
    log[level]({
      method: c.req.method,
      route: routePath(c),
      negotiation: /^\/api\/negotiations\/(n[0-9a-f]{10,16})(\/|$)/.exec(c.req.path)?.[1],
      status,
      ms: Math.round((performance.now() - started) * 10) / 10,
      credential: id,
      kind,
      ...(c.error && describeFailure(c.error)),
    });
  };
}

/** An unforeseen error's message can quote anything, so only its class and its place in the code are kept. */
export function describeFailure(error: unknown): { code: string; cause?: string; at?: string[] } {
  const code = codeOf(error);
  if (error instanceof UnreachableError && code.startsWith("database")) return { code, cause: error.message };
  if (error instanceof DealwrightError || !(error instanceof Error)) return { code };
  const frames = (error.stack ?? "").replace(error.message, "").split("\n").slice(1, 9);
  return { code, cause: error.name, at: frames.map((frame) => frame.trim()) };
}
