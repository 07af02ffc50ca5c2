// Apart from the server itself, so that a command can show these in its help without loading it.

export const USUAL_PORT = 7410;
export const USUAL_HOST = "127.0.0.1";

export const LOG_LEVELS = ["info", "warn", "error", "silent"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];
