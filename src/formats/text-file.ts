import { readFileSync, statSync } from "node:fs";
import { InputError, messageOf } from "../base/errors.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Bytes as text, in whatever encoding they were saved, without a byte-order mark. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  try {
    if (!bytes.includes(0)) return utf8.decode(bytes);
  } catch {
    // Not UTF-8. The detector is slow to load, so only such files pay for it.
  }
  const [{ default: chardet }, { default: iconv }] = await Promise.all([import("chardet"), import("iconv-lite")]);
  const encoding = chardet.detect(bytes) ?? "";
  // A few accents in English are too little to tell the Latin encodings apart, and Windows-1252 is the usual one.
  return iconv.decode(
    Buffer.from(bytes),
    /^(UTF-(16|32)|Shift_JIS|EUC|GB|Big5)/.test(encoding) ? encoding : "windows-1252",
  );
}

export async function readTextFile(path: string, maxBytes: number): Promise<string> {
  let bytes: Uint8Array | undefined;
  try {
    if (statSync(path).size <= maxBytes) bytes = readFileSync(path);
  } catch (error) {
    throw fileError(path, error);
  }
  if (!bytes) throw new InputError("too_large", `${path} is larger than the limit of ${maxBytes / 2 ** 20} MB.`);
  return decodeText(bytes);
}

const CAUSES = new Map([
  ["ENOENT", "there is no such file or folder"],
  ["ENOTDIR", "part of the path is not a folder"],
  ["EISDIR", "it is a folder, not a file"],
  ["EACCES", "permission was denied"],
  ["EEXIST", "it already exists"],
  ["ENOSPC", "the disk is full"],
  ["EROFS", "the disk is read-only"],
]);

/** A failure of the file system, in words. */
export function fileError(path: string, error: unknown): InputError {
  const cause = CAUSES.get((error as NodeJS.ErrnoException).code ?? "") ?? messageOf(error);
  return new InputError("file_error", `${path}: ${cause}.`, { cause: error });
}
