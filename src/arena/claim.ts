import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { DealwrightError, InputError } from "../base/errors.ts";
import { listOf } from "../base/words.ts";
import { fileError } from "../formats/text-file.ts";
import { type Manifest, readManifest } from "./folder.ts";
import { FILES } from "./result.ts";
import { changesBetween } from "./study.ts";

/** A run's working files, beside those of the stored format. */
export const WORKING_FILES = { lock: ".lock", queueRun: ".queue", cache: "cache" } as const;

/** What to do with the games of an earlier run: go on if the study is the same, go on regardless, or start again. */
export type Earlier = "resume" | "keep" | "discard";

/** With these changed, a game's number still names the same scenario, seats and seed. */
const KEEPABLE = ["agents", "prompts", "repeats"];

/** Makes a folder this study's, and this process's until the function that it returns is called. */
export function claimFolder(folder: string, manifest: Manifest, earlier: Earlier): () => void {
  let release: (() => void) | undefined;
  try {
    mkdirSync(folder, { recursive: true });
    release = lock(join(folder, WORKING_FILES.lock));
    const stored = readManifest(folder);
    if (!stored && existsSync(join(folder, FILES.results))) {
      throw new InputError("not_a_study_folder", `${folder} holds a ${FILES.results} of its own. Use another folder.`);
    }
    // Yesterday's games must never pass today's checks.
    const isRecheck = earlier === "resume" && stored?.study.checks && stored.study.name === manifest.study.name;
    if (stored && (earlier === "discard" || isRecheck)) {
      for (const name of [FILES.results, FILES.transcripts, WORKING_FILES.queueRun, WORKING_FILES.cache]) {
        rmSync(join(folder, name), { recursive: true, force: true });
      }
    } else if (stored) {
      refuseChange(folder, stored, manifest, earlier);
    }
    // What a killed run was half way through writing.
    for (const name of stored ? readdirSync(folder) : []) if (name.endsWith(".partial")) rmSync(join(folder, name));
    const path = join(folder, FILES.manifest);
    writeFileSync(`${path}.partial`, `${JSON.stringify(manifest)}\n`);
    renameSync(`${path}.partial`, path);
    return release;
  } catch (error) {
    release?.();
    throw error instanceof DealwrightError ? error : fileError(folder, error);
  }
}

function refuseChange(folder: string, { study: before }: Manifest, { study }: Manifest, earlier: Earlier): void {
  const changes = changesBetween(before, study);
  const canKeep = changes.every((part) => KEEPABLE.includes(part)) && study.repeats >= before.repeats;
  if (changes.length === 0 || (canKeep && earlier === "keep")) return;
  const choices = [
    "give another --out",
    "add --fresh to discard those games",
    ...(canKeep ? ["add --keep to keep them and go on"] : []),
  ];
  const what = `The study has changed since the games in ${folder} were played (${changes.join(", ")}).`;
  throw new InputError("study_changed", `${what} Either ${listOf(choices, "or")}.`);
}

function lock(path: string): () => void {
  const [pid, host] = existsSync(path) ? readFileSync(path, "utf8").split(" ") : [];
  // A container gives its next run the same process id as the one that was killed.
  if (host === hostname() && Number(pid) !== process.pid && isRunning(Number(pid))) {
    const fix = `Wait for it, or remove ${path} if that process is something else.`;
    throw new InputError("folder_busy", `Another run (process ${pid}) is writing to this folder. ${fix}`);
  }
  rmSync(path, { force: true });
  writeFileSync(path, `${process.pid} ${hostname()}`, { flag: "wx" });
  const release = (): void => {
    process.off("exit", release);
    rmSync(path, { force: true });
  };
  process.on("exit", release);
  return release;
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A killed process that its parent has yet to collect still answers.
    return !(existsSync(`/proc/${pid}/stat`) && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8")));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
