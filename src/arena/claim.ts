import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DealwrightError, InputError } from "../base/errors.ts";
import { listOf } from "../base/words.ts";
import { fileError } from "../formats/file-error.ts";
import { makePrivateFolder, writePrivateFile } from "../formats/private-files.ts";
import { type Manifest, parseResult, readManifest } from "./folder.ts";
import { wholeLinesOf } from "./lines.ts";
import { lockFolder } from "./lock.ts";
import { FILES } from "./result.ts";
import { changesBetween } from "./study.ts";

/** A run's working files, beside those of the stored format. */
export const WORKING_FILES = { queueRun: ".queue", cache: "cache" } as const;

/** All that a run may replace or remove. The results come first, since without them the rest counts for nothing. */
const OF_GAMES = [FILES.results, FILES.transcripts, WORKING_FILES.queueRun, WORKING_FILES.cache];

/** What to do with the games of an earlier run: go on if the study is the same, go on regardless, or start again. */
export type Earlier = "resume" | "keep" | "discard";

/** With these changed, a game's number still names the same scenario, seats and seed. */
const KEEPABLE = ["agents", "prompts", "repeats"];

/** Makes a folder this study's, and this process's until the function that it returns is called. */
export function claimFolder(folder: string, manifest: Manifest, earlier: Earlier): () => void {
  let release: (() => void) | undefined;
  try {
    makePrivateFolder(folder);
    release = lockFolder(folder);
    const stored = readManifest(folder);
    const foreign = stored ? undefined : OF_GAMES.find((name) => existsSync(join(folder, name)));
    if (foreign)
      throw new InputError("not_a_study_folder", `${folder} holds a ${foreign} of its own. Use another folder.`);
    if (stored && !keepsGames(folder, stored, manifest, earlier)) {
      for (const name of OF_GAMES) rmSync(join(folder, name), { recursive: true, force: true });
    }
    // What a killed run was half way through writing.
    for (const name of stored ? readdirSync(folder) : []) if (name.endsWith(".partial")) rmSync(join(folder, name));
    const path = join(folder, FILES.manifest);
    writePrivateFile(`${path}.partial`, `${JSON.stringify(manifest)}\n`);
    renameSync(`${path}.partial`, path);
    return release;
  } catch (error) {
    release?.();
    throw error instanceof DealwrightError ? error : fileError(folder, error);
  }
}

/** Whether the folder's games count towards this run. It throws where only the user can say. */
function keepsGames(folder: string, { study: before }: Manifest, { study }: Manifest, earlier: Earlier): boolean {
  // Yesterday's games must never pass today's checks.
  const isRecheck = earlier === "resume" && before.checks && before.name === study.name;
  if (earlier === "discard" || isRecheck) return false;
  const changes = changesBetween(before, study);
  const canKeep = changes.every((part) => KEEPABLE.includes(part)) && study.repeats >= before.repeats;
  if (changes.length === 0 || (canKeep && earlier === "keep")) return true;
  // Someone who is mending an agent that has never finished a game has nothing to lose.
  if (!holdsScoredGame(folder)) return false;
  const choices = [
    "give another --out",
    "add --fresh to discard those games",
    ...(canKeep ? ["add --keep to keep them and go on"] : []),
  ];
  const what = `The study has changed since the games in ${folder} were played (${changes.join(", ")}).`;
  throw new InputError("study_changed", `${what} Either ${listOf(choices, "or")}.`);
}

function holdsScoredGame(folder: string): boolean {
  for (const { lines } of wholeLinesOf(join(folder, FILES.results))) {
    if (lines.some((line) => !parseResult(line)?.error)) return true;
  }
  return false;
}
