// Serves a JavaScript module over the agent protocol. See module.ts.
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { messageOf } from "../base/errors.ts";

/** As a shell reports a command that it cannot run. */
const NOT_STARTED = 126;

const path = process.argv[2] ?? "";
const send = process.stdout.write.bind(process.stdout);
// Whatever the module prints must not be taken for a reply.
process.stdout.write = process.stderr.write.bind(process.stderr);

function leave(status: number, message: string): Promise<never> {
  return new Promise(() => process.stderr.write(`${message}\n`, () => process.exit(status)));
}

const loaded = await import(pathToFileURL(resolve(path)).href).catch((error: unknown) =>
  leave(NOT_STARTED, `${path} did not load: ${messageOf(error)}`),
);
const reply: unknown = loaded.default;
const answer =
  typeof reply === "function" ? reply : await leave(NOT_STARTED, `${path} needs a function as its default export.`);

for await (const line of createInterface({ input: process.stdin })) {
  try {
    send(`${JSON.stringify((await answer(JSON.parse(line))) ?? null)}\n`);
  } catch (error) {
    await leave(1, `It threw: ${messageOf(error)}`);
  }
}
process.exit(0);
