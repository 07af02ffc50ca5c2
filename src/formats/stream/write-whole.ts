import { randomUUID } from "node:crypto";
import { createWriteStream, rmSync, type WriteStream, writeFileSync } from "node:fs";
import { realpath, rename, stat } from "node:fs/promises";
import { PassThrough } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { fileError, isSystemError } from "../file-error.ts";
import { OWNER_ONLY_FILE } from "../home.ts";
import { openPrivateFile } from "../private-files.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The files being written, which must not outlive the process. */
const partials = new Set<string>();

/**
 * Writes a file whole or not at all, so that a full disk, Ctrl-C or a bad input leaves the old one as it was, and the
 * input may be the output. A name that ends in `.gz` is compressed. Only its owner can read it.
 */
export async function writeWhole(path: string, content: string | AsyncIterable<string>): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  const writeTo = (target: WriteStream): Promise<void> =>
    pipeline(
      typeof content === "string" ? [content] : content,
      path.endsWith(".gz") ? createGzip() : new PassThrough(),
      target,
    );
  try {
    // A pipe or a device must be written to, not replaced.
    if (existing && !existing.isFile()) return await writeTo(createWriteStream(path));
    // A link stays a link.
    const file = existing ? await realpath(path) : path;
    await withPartial(`${file}.${randomUUID()}.partial`, async (partial) => {
      // A stream would open it in the background, and could create it just after a failure or a signal had cleared up.
      const fd = openPrivateFile(partial, "wx");
      await writeTo(createWriteStream(partial, { fd, flush: true }));
      await rename(partial, file);
    });
  } catch (error) {
    throw isSystemError(error) ? fileError(path, error) : error;
  }
}

/** Writes a small file that holds a user's limits, and never over another. */
export function writeNewPrivateFile(path: string, text: string): void {
  try {
    writeFileSync(path, text, { mode: OWNER_ONLY_FILE, flag: "wx", flush: true });
  } catch (error) {
    if (isSystemError(error) && error.syscall !== "open") rmSync(path, { force: true });
    throw fileError(path, error);
  }
}

async function withPartial(partial: string, write: (partial: string) => Promise<void>): Promise<void> {
  if (partials.size === 0) watchForTheEnd();
  partials.add(partial);
  try {
    await write(partial);
  } finally {
    partials.delete(partial);
    if (partials.size === 0) stopWatching();
    rmSync(partial, { force: true });
  }
}

function watchForTheEnd(): void {
  process.on("exit", removePartials);
  // Going first, it still sees a listener that was added with `once`.
  for (const signal of SIGNALS) process.prependListener(signal, onSignal);
}

function stopWatching(): void {
  process.off("exit", removePartials);
  for (const signal of SIGNALS) process.off(signal, onSignal);
}

/** Listening stops a signal from ending the process, so it is sent again, unless the program has its own plan for it. */
function onSignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  removePartials();
  stopWatching();
  process.kill(process.pid, signal);
}

function removePartials(): void {
  for (const partial of partials) rmSync(partial, { force: true });
}
