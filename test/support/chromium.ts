import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The browser for page tests: the CHROMIUM setting, or `chromium` on the PATH. Undefined if there is none. */
export const CHROMIUM =
  process.env.CHROMIUM ||
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
