// How a file or folder that can hold a limit is made: readable by its owner alone, whatever the umask.
import { closeSync, fchmodSync, fstatSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { OWNER_ONLY_FILE, OWNER_ONLY_FOLDER } from "./home.ts";

const GROUP_AND_OTHERS = 0o077;

/** A folder that is already there is the user's own, and keeps its permissions. */
export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: OWNER_ONLY_FOLDER });
}

/** Opens a file for writing (`w`), for adding to (`a`), or only if it is new (`wx`). */
export function openPrivateFile(path: string, flag: "w" | "a" | "wx"): number {
  const descriptor = openSync(path, flag, OWNER_ONLY_FILE);
  makePrivate(descriptor);
  return descriptor;
}

export function writePrivateFile(path: string, text: string, flag: "w" | "a" = "w"): void {
  const descriptor = openPrivateFile(path, flag);
  try {
    writeFileSync(descriptor, text);
  } finally {
    closeSync(descriptor);
  }
}

/** Shuts other users out of an open file. False where that is not ours to do, or the disk has no permissions. */
export function makePrivate(descriptor: number): boolean {
  try {
    const found = fstatSync(descriptor);
    if (found.isFile() && found.mode & GROUP_AND_OTHERS) fchmodSync(descriptor, OWNER_ONLY_FILE);
    return true;
  } catch {
    return false;
  }
}
