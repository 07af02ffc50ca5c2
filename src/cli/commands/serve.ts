import { InvalidArgumentError, Option } from "commander";
import { chosenModel } from "../../models/open-model.ts";
import { LOG_LEVELS, type LogLevel, USUAL_HOST, USUAL_PORT } from "../../server/defaults.ts";
import type { CommonOptions, Define } from "../command.ts";
import { bold, dim, report, warn } from "../output.ts";

interface Flags extends CommonOptions {
  readonly port: number;
  readonly host: string;
  readonly publicUrl?: string;
  readonly database?: string;
  readonly model?: string;
  readonly log: LogLevel;
}

export const define: Define = (command) => {
  command
    .option("--port <number>", "the port; 0 takes any free one", portNumber, USUAL_PORT)
    .option("--host <address>", "the address to listen on", USUAL_HOST)
    .option("--public-url <url>", "where others reach this server, if through a name or a proxy")
    .option("--database <url>", "a postgres:// address (default: DEALWRIGHT_DATABASE, or SQLite in the data folder)")
    .option("--model <name>", "a language model to help read and word (default: DEALWRIGHT_MODEL, or none)")
    .addOption(
      new Option("--log <level>", "what to log on standard error; info is every request")
        .choices(LOG_LEVELS)
        .default("warn"),
    )
    .action(serve);
};

async function serve({ model, log, ...flags }: Flags): Promise<void> {
  const { startServer } = await import("../../server/server.ts");
  const server = await startServer({ ...flags, logLevel: log, model: await chosenModel(model) });
  const stopped = untilStopped();
  const { url, port, link, token, isLoopback } = server;
  if (!isLoopback && !url.startsWith("https:")) {
    warn("Other machines can reach this server, and its tokens travel unencrypted. Put it behind an HTTPS proxy.");
  }
  await report(flags, { url, port, link, token, pid: process.pid }, () =>
    [
      `Dealwright is serving at ${url}. Open this link to sign in:`,
      `  ${bold(link)}`,
      dim("Whoever has the link can approve your deals, until you stop the server with Ctrl-C."),
    ].join("\n\n"),
  );
  await stopped;
  await server.close();
}

/** After the first signal the handlers are gone, so a second one ends the process at once. */
function untilStopped(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      process.off("SIGINT", stop).off("SIGTERM", stop);
      resolve();
    };
    process.on("SIGINT", stop).on("SIGTERM", stop);
  });
}

function portNumber(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}
