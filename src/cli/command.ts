import type { Command } from "commander";

/** What every command's options hold. */
export interface CommonOptions {
  readonly json?: boolean;
}

/** Adds one command's arguments, flags and action. Its name, summary and `--json` are already set. */
export type Define = (command: Command) => void;

/** Exit statuses, as the README gives them. */
export const EXIT = { checkFailed: 1, badInput: 2, unreachable: 3 } as const;
