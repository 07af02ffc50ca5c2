// package.json points this import at a file for Node or one for browsers.
import { readerFile } from "#reader-file";
import { type Encoder, openEncoder } from "./encoder.ts";

let opened: Encoder | undefined;

/** The encoder that ships with the package, opened when it is first needed. */
export function builtInEncoder(): Encoder {
  opened ??= openEncoder(readerFile());
  return opened;
}
