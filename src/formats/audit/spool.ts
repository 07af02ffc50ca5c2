import { closeSync, createReadStream, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeWhole } from "../stream/write-whole.ts";

/** The body of a file whose head holds totals, kept on disk until they are known. */
export interface Spool {
  add(text: string): void;
  save(path: string, head: string, tail: string): Promise<void>;
  discard(): void;
}

const BUFFERED_CHARACTERS = 2 ** 16;

export function spool(): Spool {
  const folder = mkdtempSync(join(tmpdir(), "dealwright-"));
  const file = join(folder, "body");
  const descriptor = openSync(file, "w", 0o600);
  let buffered = "";
  const flush = (): void => {
    writeFileSync(descriptor, buffered);
    buffered = "";
  };
  return {
    add(text) {
      buffered += text;
      if (buffered.length > BUFFERED_CHARACTERS) flush();
    },
    async save(path, head, tail) {
      flush();
      async function* parts(): AsyncGenerator<string> {
        yield head;
        yield* createReadStream(file, "utf8");
        yield tail;
      }
      await writeWhole(path, parts());
    },
    discard() {
      closeSync(descriptor);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
