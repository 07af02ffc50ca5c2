import { readFileSync } from "node:fs";
import { UnreachableError } from "../base/errors.ts";
import { packageFile } from "./package-files.ts";

/** The bytes of the reader's model, in Node. */
export function readerFile(): Uint8Array {
  const path = packageFile("dist", "reader.bin");
  try {
    return readFileSync(path);
  } catch (cause) {
    const advice = "Build it with `npm run build` in a checkout, or install the package again.";
    throw new UnreachableError("reader_missing", `The reader's model is missing or unreadable: ${path}. ${advice}`, {
      cause,
    });
  }
}
