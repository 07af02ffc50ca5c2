import { createWriteStream } from "node:fs";
import { rename, rm, stat } from "node:fs/promises";
import { PassThrough } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { fileError } from "../text-file.ts";

/**
 * Writes a file whole or not at all, so that a full disk or a bad input leaves the old one as it was, and the input
 * may be the output. A name that ends in `.gz` is compressed.
 */
export async function writeWhole(path: string, texts: AsyncIterable<string>): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  // A pipe or a device must be written to, not replaced.
  const target = existing && !existing.isFile() ? path : `${path}.${process.pid}.partial`;
  try {
    const file = createWriteStream(target, { mode: existing?.mode });
    await pipeline(texts, path.endsWith(".gz") ? createGzip() : new PassThrough(), file);
    if (target !== path) await rename(target, path);
  } catch (error) {
    if (target !== path) await rm(target, { force: true });
    throw error instanceof Error && "syscall" in error ? fileError(path, error) : error;
  }
}
