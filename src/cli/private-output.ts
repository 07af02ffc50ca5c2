import { makePrivate } from "../formats/private-files.ts";
import { warn } from "./output.ts";

/** Call it before printing a limit. A shell's `>` makes a file that other users can read. */
export function keepOutputPrivate(): void {
  if (!makePrivate(process.stdout.fd)) warn("The output can hold your limits, and other users can read its file.");
}
