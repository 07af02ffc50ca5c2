import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A data folder that is removed at exit, so that a trial leaves nothing among the user's negotiations. */
export function scratchHome(): string {
  const home = mkdtempSync(join(tmpdir(), "dealwright-scratch-"));
  process.once("exit", () => rmSync(home, { recursive: true, force: true }));
  return home;
}
