import { join } from "node:path";
import { InvalidArgumentError, Option } from "commander";
import type { Price } from "../../agents/model-call.ts";
import { builtInStudies, loadStudy } from "../../arena/load/load-study.ts";
import { type RunOptions, type RunOutcome, runStudy } from "../../arena/run.ts";
import { hasPerson, type Study } from "../../arena/study.ts";
import { listOf } from "../../base/words.ts";
import type { StudyReport, StudyReportOptions } from "../../report/study-report.ts";
import { type CommonOptions, type Define, EXIT, PROGRAM } from "../command.ts";
import { describeEstimate, describeRun, describeTrouble } from "../describe-run.ts";
import { report, warn } from "../output.ts";
import { progress } from "../progress.ts";
import {
  concurrencyFlag,
  exitOnSignals,
  numberFlag,
  repeatable,
  showAgentLog,
  terminal,
  workersFlag,
} from "../study-options.ts";

interface Options extends CommonOptions {
  readonly out?: string;
  readonly agent?: string[];
  readonly against?: string[];
  readonly scenario?: string[];
  readonly mandate?: string;
  readonly only?: string[];
  readonly repeats?: number;
  readonly maxTurns?: number;
  readonly seed?: number;
  readonly userModel?: string;
  readonly judge?: string;
  readonly prompt?: string;
  readonly persona?: string;
  readonly temperature?: number;
  readonly maxTokens?: number;
  readonly price?: Price;
  readonly timeout?: number;
  readonly rate?: number;
  readonly workers?: number;
  readonly concurrency?: number;
  readonly queue?: string;
  readonly dryRun?: boolean;
  readonly maxCost?: number;
  readonly maxCalls?: number;
  readonly fresh?: boolean;
  readonly keep?: boolean;
  readonly retryErrors?: boolean;
  readonly report: boolean;
  readonly verbose?: boolean;
}

const whole = numberFlag(0, 1e12);
const amount = numberFlag(0, 1e12, { whole: false });

export const define: Define = (command) => {
  const studies = `a study file, or ${listOf(builtInStudies(), "or")}`;
  command
    .showHelpAfterError(`Usage: ${PROGRAM} run STUDY [options], where STUDY is ${studies}. --help lists the options.`)
    .argument("<study>", studies)
    .option("--out <folder>", "where results go (default: results/STUDY); the same command resumes")
    .optionsGroup("What is played:")
    .option("--agent <agent>", "a strategy, provider:model, command, module, URL or person; repeatable", repeatable)
    .option("--against <agent>", "a fixed counterpart for every agent; repeatable", repeatable)
    .option("--scenario <scenario>", "replaces the study's scenarios; repeatable", repeatable)
    .option("--mandate <file>", "play your own mandate, against invented counterparts")
    .option("--only <factor=levels>", "play only these conditions, such as talk=numbers; repeatable", repeatable)
    .option("--repeats <n>", "games of each kind", whole)
    .option("--max-turns <n>", "public turns of both sides together", whole)
    .option("--seed <n>", "the study's seed", whole)
    .option("--user-model <model>", "have a model play the user, and not a script")
    .option("--judge <model>", "have a model judge each game's conduct too; it is shown the mandates and private turns")
    .optionsGroup("Agents:")
    .option("--prompt <name-or-file>", "a model's prompt template")
    .option("--persona <name-or-text>", "a model's persona")
    .option("--temperature <t>", "a model's sampling temperature", amount)
    .option("--max-tokens <n>", "the longest reply that a model may give", whole)
    .option("--price <input,output>", "what a million tokens cost", priceFlag)
    .option("--timeout <seconds>", "how long a reply may take", amount)
    .option("--rate <n>", "the most requests a minute to each agent", amount)
    .option("--verbose", "show what agents write to standard error")
    .optionsGroup("Running:")
    .option("--workers <n>", "threads for built-in strategies, and copies of a program", workersFlag)
    .option("--concurrency <n>", "games in flight with outside agents (default: 8)", concurrencyFlag)
    .option("--queue <address>", "let `dealwright worker` play the games, through this Postgres database")
    .option("--dry-run", "estimate calls and cost, and play nothing")
    .option("--max-cost <amount>", "stop once the study has cost this much", amount)
    .option("--max-calls <n>", "stop once the study has made this many model calls", whole)
    .addOption(new Option("--fresh", "discard the games already in the folder").conflicts("keep"))
    .option("--keep", "keep them, although the agents have changed or there are more repeats")
    .option("--retry-errors", "play again the games that a hang, crash or invalid move ended")
    .option("--no-report", "write the results only")
    .action(run);
};

function priceFlag(text: string): Price {
  const [, input, output] = /^\s*\$?(\d*\.?\d+)\s*,\s*\$?(\d*\.?\d+)\s*$/.exec(text) ?? [];
  if (output === undefined) throw new InvalidArgumentError("Give two prices for a million tokens, such as 0.15,0.60.");
  return { input: Number(input), output: Number(output) };
}

async function run(name: string, options: Options): Promise<void> {
  const study = await studyOf(name, options);
  if (options.dryRun) {
    const { usageEstimateOf: estimateOf } = await import("../../arena/estimate.ts");
    return report(options, estimateOf(study), describeEstimate);
  }
  const out = options.out ?? join("results", study.name);
  let reporting: Promise<StudyReport> | undefined;
  const alongside: RunOptions["alongside"] = (arriving) => {
    reporting = reportOn(out, { arriving });
    // It is awaited below, unless the run fails first.
    reporting.catch(() => {});
  };
  // A report opens with the checks, which need every game.
  const outcome = await play(study, { out, ...(options.report && !study.checks && { alongside }) }, options);
  for (const trouble of outcome.troubles) warn(describeTrouble(out, trouble));
  const isWhole = outcome.done === outcome.games;
  if (outcome.failure && !isWhole) throw outcome.failure;
  if (!isWhole) warn("The cap was reached before the study's end. Raise it, and the same command resumes.");

  const findings = options.report && outcome.done > 0 ? await (reporting ?? reportAfterwards(out)) : undefined;
  const checks =
    findings?.checks ?? (study.checks && (await import("../../arena/checks.ts")).runChecks(out, study.checks));
  for (const caveat of findings?.caveats ?? []) warn(caveat);
  if (outcome.done > 0 && outcome.scored === 0) warn("No game could be scored, so the study has measured nothing.");
  const isMeasured = isWhole && outcome.scored > 0 && outcome.unjudged === 0;
  if (!isMeasured || checks?.some(({ passed }) => !passed)) process.exitCode = EXIT.checkFailed;
  const { games, done, played, errors, scored, spent } = outcome;
  const result = { study: study.name, out, games, done, played, errors, scored, ...spent, checks };
  await report(options, { ...result, finding: findings?.finding, report: findings?.page }, () =>
    describeRun(out, outcome, findings, checks),
  );
  if (outcome.failure) throw outcome.failure;
}

function studyOf(name: string, options: Options): Promise<Study> {
  const { agent, against, scenario, mandate, repeats, maxTurns, seed, userModel, judge, only } = options;
  const { prompt, persona, temperature, maxTokens, price, timeout, rate } = options;
  return loadStudy(name, {
    fields: {
      agents: agent,
      counterparts: against,
      scenarios: scenario,
      mandate,
      repeats,
      maxTurns,
      seed,
      userModel,
      judge,
    },
    tuning: { prompt, persona, temperature, maxTokens, price, timeoutSeconds: timeout, requestsPerMinute: rate },
    only,
  });
}

async function play(study: Study, base: RunOptions, options: Options): Promise<RunOutcome> {
  const { workers, concurrency, queue, retryErrors, fresh, keep } = options;
  const bar = hasPerson(study) ? undefined : progress();
  const interject = (message: string): void => {
    bar?.end();
    warn(message);
  };
  const stopListening = exitOnSignals("\nStopped. The same command resumes.");
  if (queue) warn(`Games wait in the queue for \`${PROGRAM} worker --queue ADDRESS\`, on any machine.`);
  const earlier = keep ? "keep" : fresh ? "discard" : "resume";
  return runStudy(study, {
    ...base,
    earlier,
    workers,
    concurrency,
    queue,
    retryErrors,
    terminal,
    cap: { cost: options.maxCost, calls: options.maxCalls },
    log: options.verbose ? showAgentLog : undefined,
    onProgress: bar?.update,
    onTrouble: ({ id, agent, kind, message }) => interject(`${id} (${agent}, ${kind}): ${message}`),
    onSetback: interject,
  }).finally(() => {
    bar?.end();
    stopListening();
  });
}

async function reportOn(out: string, options?: StudyReportOptions): Promise<StudyReport> {
  return (await import("../../report/study-report.ts")).writeStudyReport(out, options);
}

function reportAfterwards(out: string): Promise<StudyReport> {
  const bar = progress("games scored");
  return reportOn(out, { onProgress: bar.update }).finally(bar.end);
}
