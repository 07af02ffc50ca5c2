import { InputError } from "../../base/errors.ts";
import { answerRequest } from "../../strategy/answer.ts";
import { dealwright } from "../../strategy/dealwright.ts";
import { strategyNamed } from "../../strategy/strategies.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import { answerLines } from "../answer-lines.ts";
import type { Define } from "../command.ts";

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
      await answerLines((request) => answerRequest(strategy, request));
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
