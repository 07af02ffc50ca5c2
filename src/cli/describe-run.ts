// What `run` prints.

import { join } from "node:path";
import type { CheckResult } from "../arena/checks.ts";
import type { UsageEstimate } from "../arena/estimate.ts";
import { isPassing } from "../arena/outcome.ts";
import { FILES } from "../arena/result.ts";
import type { RunOutcome } from "../arena/run.ts";
import { countOf } from "../base/words.ts";
import { formatNumber } from "../deal/money.ts";
import type { StudyReport } from "../report/study-report.ts";
import { PROGRAM } from "./command.ts";
import { bold, green, printable, red } from "./output.ts";
import { describeSpend, formatCost } from "./progress.ts";

export function describeRun(
  out: string,
  { games, done, played, spent }: RunOutcome,
  findings: StudyReport | undefined,
  checks: readonly CheckResult[] = [],
): string {
  const earlier = done > played ? ` (${formatNumber(done - played)} from before)` : "";
  const counts = [`${formatNumber(done)} of ${countOf(games, "game")}${earlier}`, describeSpend(spent)];
  const lines = [
    findings && `${bold(printable(findings.finding))}\n`,
    findings?.table && `${printable(findings.table)}\n`,
    ...checks.map(({ passed, summary }) => `${passed ? green("PASS") : red("FAIL")} ${printable(summary)}`),
    `${counts.filter(Boolean).join(", ")}.`,
    printable(`Results: ${join(out, FILES.results)}`),
    findings && printable(`Report:  ${findings.page}`),
  ];
  return lines.filter(Boolean).join("\n");
}

const EFFECTS = { "no-deal": "scored as no deal", "not-scored": "not scored", "not-judged": "not judged" } as const;

export function describeTrouble(
  out: string,
  { games, agent, kind, id, effect }: RunOutcome["troubles"][number],
): string {
  const again = isPassing(kind) ? "The same command" : "--retry-errors";
  const next = `${again} plays ${games === 1 ? "it" : "them"} again. See \`${PROGRAM} replay ${out} ${id}\`.`;
  return `${countOf(games, "game")} ${EFFECTS[effect]} (${agent}, ${kind}). ${next}`;
}

export function describeEstimate({ games, agents }: UsageEstimate): string {
  const lines = agents.map(({ agent, calls, inputTokens, outputTokens, cost }) => {
    const tokens = `, ${formatNumber(inputTokens ?? 0)} tokens in and ${formatNumber(outputTokens ?? 0)} out`;
    const price = cost === null ? " (add --price for the cost)" : `, costing ${formatCost(cost)}`;
    return `  ${printable(agent)}: ${countOf(calls, "call")}${inputTokens === null ? "" : tokens + price}`;
  });
  const heading =
    lines.length > 0 ? "If each ran to its turn limit, about:" : "Only built-in strategies play, at no cost.";
  return [`${countOf(games, "game")}. ${heading}`, ...lines].join("\n");
}
