import type { Context } from "hono";
import { InputError } from "../../base/errors.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** The body, refused as soon as it is known to be longer than `most` bytes. */
export async function bytesOf(c: Context, most: number): Promise<Uint8Array> {
  const tooLarge = (): InputError => new InputError("too_large", `The body is over the limit of ${most} bytes.`);
  const cutShort = (): never => {
    throw new InputError("invalid_request", "The body was cut short.");
  };
  const declared = c.req.header("content-length");
  if (Number(declared) > most) throw tooLarge();
  if (declared !== undefined) return new Uint8Array(await c.req.arrayBuffer().catch(cutShort));

  const chunks: Uint8Array[] = [];
  const reader = c.req.raw.body?.getReader();
  for (let size = 0; ; ) {
    const chunk = (await reader?.read().catch(cutShort))?.value;
    if (!chunk) return Buffer.concat(chunks);
    size += chunk.length;
    if (size > most) throw tooLarge();
    chunks.push(chunk);
  }
}

/** The body as JSON. No body at all is an object with no fields. */
export async function jsonOf(c: Context, most: number): Promise<unknown> {
  const bytes = await bytesOf(c, most);
  if (bytes.length === 0) return {};
  if (!/^application\/json\s*(;|$)/i.test(c.req.header("content-type") ?? "")) {
    throw new InputError("wrong_media_type", "Send the body with `Content-Type: application/json`.");
  }
  try {
    const text = utf8.decode(bytes);
    return JSON.parse(text, /\\ud[89a-f]/i.test(text) ? wellFormed : undefined);
  } catch {
    // The parser's own message quotes the body.
    throw new InputError("invalid_json", "The body is not JSON in UTF-8.");
  }
}

/** Half a character, as left by cutting an emoji in two, has no canonical form to hash. */
function wellFormed(key: string, value: unknown): unknown {
  if (/\p{Cs}/u.test(key)) throw new SyntaxError("A name holds half a character.");
  return typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value;
}
