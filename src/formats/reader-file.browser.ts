import { UnreachableError } from "../base/errors.ts";

const url = new URL("./reader.bin", import.meta.url);

// Fetched while the module loads, because reading is synchronous. A failure is reported only if a text is read.
const fetched = await fetch(url)
  .then((response) => (response.ok ? response.arrayBuffer() : undefined))
  .catch(() => undefined);

/** The bytes of the reader's model, in a browser. */
export function readerFile(): Uint8Array {
  if (fetched) return new Uint8Array(fetched);
  const advice = "Serve the package's dist/reader.bin there. In a checkout, `npm run build` makes it.";
  throw new UnreachableError("reader_missing", `The reader's model is missing: ${url} could not be fetched. ${advice}`);
}
