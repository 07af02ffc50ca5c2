import { isUtf8 } from "node:buffer";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { InputError, messageOf } from "../../base/errors.ts";
import { decodeText } from "../text-file.ts";

export const MEGABYTE = 2 ** 20;

/** Logs that repeat their whole history shrink about a hundredfold. Only a file made to do harm does much better. */
const MAX_INFLATION = 500;
const ALWAYS_INFLATED_BYTES = 64 * MEGABYTE;

export interface Peeked<T> {
  readonly head: readonly T[];
  /** The whole stream, the head included. */
  readonly whole: AsyncIterable<T>;
}

/** Looks at the start of a stream without using it up. */
export async function peek<T>(source: AsyncIterable<T>, isEnough: (head: readonly T[]) => boolean): Promise<Peeked<T>> {
  const iterator = source[Symbol.asyncIterator]();
  const head: T[] = [];
  while (head.length === 0 || !isEnough(head)) {
    const next = await iterator.next();
    if (next.done) break;
    head.push(next.value);
  }
  async function* whole(): AsyncGenerator<T> {
    try {
      yield* head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head, whole: whole() };
}

export async function peekBytes(source: AsyncIterable<Uint8Array>): Promise<[Buffer, AsyncIterable<Uint8Array>]> {
  const { head, whole } = await peek(source, (chunks) => Buffer.concat(chunks).length >= 4);
  return [Buffer.concat(head), whole];
}

/** The bytes, inflated if they are gzip. */
export async function* inflated(source: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const [head, whole] = await peekBytes(source);
  if (head[0] !== 0x1f || head[1] !== 0x8b) return yield* whole;
  const gunzip = createGunzip({ chunkSize: 2 ** 16 });
  let size = 0;
  try {
    // A failure destroys the stream, so the loop below is where it is seen.
    for await (const chunk of pipeline(Readable.from(whole), gunzip, () => {}) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > ALWAYS_INFLATED_BYTES && size > gunzip.bytesWritten * MAX_INFLATION) {
        throw new InputError("too_large", `it inflates more than ${MAX_INFLATION}-fold. If you trust it, gunzip it.`);
      }
      yield chunk;
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError("bad_gzip", `the gzip data is damaged or cut short (${messageOf(error)}).`);
  }
}

/** The bytes as text, in whatever encoding they were saved. */
export async function* decoded(source: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const [head, whole] = await peekBytes(source);
  const wide = utf16Of(head);
  if (wide) {
    const decoder = new TextDecoder(wide);
    for await (const chunk of whole) yield decoder.decode(chunk, { stream: true });
    return;
  }
  let rest: Uint8Array = new Uint8Array();
  for await (const chunk of whole) {
    const bytes = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk;
    const cut = lastBoundary(bytes);
    rest = bytes.subarray(cut);
    if (cut > 0) yield await textOf(bytes.subarray(0, cut));
  }
  if (rest.length > 0) yield await textOf(rest);
}

/** UTF-16 has been ruled out, so a NUL is only a stray character. */
async function textOf(bytes: Uint8Array): Promise<string> {
  return isUtf8(bytes) ? new TextDecoder().decode(bytes) : decodeText(bytes);
}

function utf16Of([first, second]: Uint8Array): string | undefined {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second !== 0) ? "utf-16be" : undefined;
}

/** A place between characters: after a space or a mark, which no encoding uses inside one. */
function lastBoundary(bytes: Uint8Array): number {
  const afterMark = bytes.findLastIndex((byte) => byte < 0x30) + 1;
  if (bytes.length - afterMark < 2 ** 16) return afterMark;
  const startOfCharacter = bytes.findLastIndex((byte) => (byte & 0xc0) !== 0x80);
  return startOfCharacter > afterMark ? startOfCharacter : bytes.length;
}

export async function gathered(source: AsyncIterable<Uint8Array>, maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > maxBytes) throw new InputError("too_large", `it is larger than the limit of ${maxBytes / MEGABYTE} MB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
