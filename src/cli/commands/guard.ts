import { InvalidArgumentError } from "commander";
import { type Agent, DEFAULT_TIMEOUT_SECONDS } from "../../agents/agent.ts";
import { endpointAgent } from "../../agents/endpoint.ts";
import { subprocessAgent } from "../../agents/subprocess.ts";
import { InputError } from "../../base/errors.ts";
import { createStore } from "../../desk/store.ts";
import { loadMandate } from "../../formats/mandate-file.ts";
import { createGuard, type GuardedRequest } from "../../guard/guard.ts";
import { DEFAULT_TRIES } from "../../guard/retry.ts";
import { openLedger } from "../../ledger/open.ts";
import { builtInReader } from "../../reading/reader.ts";
import { answerLines, type Responder } from "../answer-lines.ts";
import { chooseRules, type RuleOptions } from "../audit/choose-rules.ts";
import type { CommonOptions, Define } from "../command.ts";
import { notices } from "../guard/notices.ts";
import { report } from "../output.ts";
import { scratchHome } from "../scratch-home.ts";
import { exitOnSignals, numberFlag, repeatable, showAgentLog } from "../study-options.ts";

interface Flags extends CommonOptions, Pick<RuleOptions, "rules" | "skip"> {
  readonly mandate?: string;
  readonly shadow?: boolean;
  readonly tries: number;
  readonly port?: number;
  readonly header?: Readonly<Record<string, string>>;
  readonly timeout: number;
  readonly scratch?: boolean;
}

export const define: Define = (command) => {
  command
    .description(
      "Answer the agent protocol with your agent's replies, once they have passed the guard:\n" +
        "  dealwright guard --mandate mandate.yaml -- python3 agent.py",
    )
    .argument("<agent...>", "the agent's command, after --, or its URL")
    .option(
      "--mandate <file>",
      "the mandate to enforce (default: the one in each request, which always needs approval)",
    )
    .option("--shadow", "let everything through, and only record what would have been blocked")
    .option("--tries <n>", "replies blocked in a row before a safe one goes instead", numberFlag(1, 100), DEFAULT_TRIES)
    .option("--rules <module>", "add your own rules from a JavaScript module, which is run", repeatable)
    .option("--skip <rule>", "leave a rule out; limits and consent are still enforced", repeatable)
    .option(
      "--port <number>",
      "answer POSTs on 127.0.0.1, not standard input; 0 takes any free port",
      numberFlag(0, 65535),
    )
    .option("--header <name:value>", "a header for the agent's URL; repeatable", withHeader)
    .option("--timeout <seconds>", "for each reply of the agent", numberFlag(1, 86_400), DEFAULT_TIMEOUT_SECONDS)
    .option("--scratch", "keep no ledger after exit, as for a test or a study")
    .action(guard);
};

async function guard(words: string[], flags: Flags): Promise<void> {
  const { shadow, tries, port, scratch } = flags;
  const mandate = flags.mandate === undefined ? undefined : await loadMandate(flags.mandate);
  const rules = await chooseRules(flags);
  const agent = agentOf(words, flags);
  exitOnSignals();
  const ledger = await openLedger(scratch ? { home: scratchHome() } : {});
  const store = createStore(ledger, () => new Date().toISOString());
  const guarded = createGuard(
    { store, reader: builtInReader },
    { mandate, shadow, tries, rules, ...notices(flags) },
  ).wrap(agent.reply);
  // The guard checks the request's shape itself.
  const answer: Responder = (request) => guarded(request as GuardedRequest);
  try {
    if (port === undefined) return await answerLines(answer);
    const { url, closed } = await (await import("../guard/http.ts")).answerPosts(answer, port);
    const listening = { url, port: Number(new URL(url).port), pid: process.pid };
    await report(flags, listening, () => `The guard answers POSTs at ${url}. Ctrl-C stops it.`);
    await closed;
  } finally {
    await agent.close();
    await ledger.close();
  }
}

function agentOf(words: readonly string[], { header: headers, timeout: timeoutSeconds }: Flags): Agent {
  const [first = "", ...rest] = words;
  if (/^https?:\/\//i.test(first)) {
    if (rest.length > 0) throw new InputError("usage", "Give the agent's URL alone.");
    return endpointAgent({ url: first, headers, timeoutSeconds });
  }
  if (headers) throw new InputError("usage", "--header is for an agent at a URL.");
  return subprocessAgent({ command: rest.length === 0 ? first : words, timeoutSeconds, log: showAgentLog });
}

function withHeader(text: string, earlier: Flags["header"]): Flags["header"] {
  const [, name, value = ""] = /^([\w-]+):\s*([ -~]*)$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Write it as "Name: value".');
  return { ...earlier, [name.toLowerCase()]: value };
}
