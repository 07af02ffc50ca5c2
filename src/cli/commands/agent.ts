import { DealwrightError, InputError, messageOf } from "../../base/errors.ts";
import { type Item, linesOf } from "../../formats/stream/lines.ts";
import type { AgentReply } from "../../record/view.ts";
import { answerRequest } from "../../strategy/answer.ts";
import { dealwright } from "../../strategy/dealwright.ts";
import { strategyNamed } from "../../strategy/strategies.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import { type Define, EXIT } from "../command.ts";
import { print, warn } from "../output.ts";

interface Options {
  readonly strategy: string;
  readonly packages?: boolean;
}

export const define: Define = (command) => {
  command
    .description("Answer the agent protocol: one JSON request a line on standard input, one JSON reply a line.")
    .option("--strategy <name>", "a built-in strategy, such as boulware", "dealwright")
    .option("--packages", "put up to two offers of the same worth beside each one (dealwright only)")
    .action(async (options: Options) => {
      const strategy = strategyOf(options);
      if (process.stdin.isTTY) warn("Waiting for requests, one JSON object a line. Ctrl-D ends.");
      for await (const item of linesOf(process.stdin.setEncoding("utf8"))) {
        await print(JSON.stringify(answer(strategy, item)));
      }
    });
};

function strategyOf({ strategy, packages }: Options): Strategy {
  if (!packages) return strategyNamed(strategy);
  if (strategy === "dealwright") return dealwright({ packages });
  throw new InputError(
    "bad_option",
    "Only the dealwright strategy offers packages. Leave out --packages or --strategy.",
  );
}

/** Every line gets one line back, so that a caller never waits on a request that was refused. */
function answer(strategy: Strategy, item: Item<string>): AgentReply | { error: { code: string; message: string } } {
  try {
    return answerRequest(strategy, jsonOf(item));
  } catch (error) {
    process.exitCode = EXIT.badInput;
    const code = error instanceof DealwrightError ? error.code : "unexpected";
    return { error: { code, message: `line ${item.line}: ${messageOf(error)}` } };
  }
}

function jsonOf(item: Item<string>): unknown {
  if (item.error !== undefined) throw new InputError("bad_request", item.error);
  try {
    // Trimming also removes a byte order mark.
    return JSON.parse(item.value.trim());
  } catch (error) {
    throw new InputError("bad_request", `not JSON (${messageOf(error)}). Send each request on one line.`);
  }
}
