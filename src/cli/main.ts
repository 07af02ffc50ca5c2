import { CommanderError } from "commander";
import { DealwrightError, messageOf, UnreachableError } from "../base/errors.ts";
import { EXIT } from "./command.ts";
import { warn } from "./output.ts";
import { buildProgram } from "./program.ts";

/** `--json` may stand before the command, and with no command the demonstration runs. */
function normalised(args: readonly string[]): string[] {
  if (args[0] === "--json") return [...normalised(args.slice(1)), "--json"];
  return args.length === 0 ? ["demo"] : [...args];
}

function fail(error: unknown, json: boolean): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.badInput;
    return;
  }
  const code = error instanceof DealwrightError ? error.code : "unexpected";
  warn(json ? JSON.stringify({ error: { code, message: messageOf(error) } }) : `dealwright: ${messageOf(error)}`);
  if (process.env.DEALWRIGHT_DEBUG) console.error(error);
  process.exitCode = error instanceof UnreachableError ? EXIT.unreachable : EXIT.badInput;
}

// A reader such as `head` may close the pipe once it has seen enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") warn(`dealwright: cannot write the output: ${error.message}`);
  process.exit(error.code === "EPIPE" ? process.exitCode : EXIT.badInput);
});

const args = normalised(process.argv.slice(2));
try {
  const program = await buildProgram((name) => name === (args[0] === "help" ? args[1] : args[0]));
  await program.parseAsync(args, { from: "user" });
} catch (error) {
  fail(error, args.includes("--json"));
}
