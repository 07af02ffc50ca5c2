import { resolve } from "node:path";
import envPaths from "env-paths";

/** The data folder: `DEALWRIGHT_HOME`, or the platform's place for a user's data. */
export function dataFolder(env: NodeJS.ProcessEnv = process.env): string {
  return env.DEALWRIGHT_HOME ? resolve(env.DEALWRIGHT_HOME) : envPaths("dealwright", { suffix: "" }).data;
}

/** Files that hold limits or keys are readable by their owner alone. */
export const OWNER_ONLY_FILE = 0o600;
export const OWNER_ONLY_FOLDER = 0o700;
