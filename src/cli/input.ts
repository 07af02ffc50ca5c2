import { InputError } from "../base/errors.ts";
import { MAX_MAIL_BYTES, plainTextOf } from "../formats/mail.ts";
import { warn } from "./output.ts";

/** The message on standard input, typed, pasted or saved by a mail program, as plain text. */
export async function readPastedMessage(what: string): Promise<string> {
  if (process.stdin.isTTY) {
    warn(`Paste ${what}, then press ${process.platform === "win32" ? "Ctrl-Z and Enter" : "Ctrl-D"} on a new line.`);
  }
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > MAX_MAIL_BYTES)
      throw new InputError("too_large", `The message is larger than the limit of ${MAX_MAIL_BYTES / 2 ** 20} MB.`);
    chunks.push(chunk);
  }
  return (await plainTextOf(Buffer.concat(chunks))).trim();
}
