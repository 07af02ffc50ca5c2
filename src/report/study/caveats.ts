import { countOf, listOf } from "../../base/words.ts";
import { formatNumber } from "../../deal/money.ts";
import { scoredGamesOf } from "../../metrics/counts.ts";
import type { Results } from "./results.ts";

const FEW_CLUSTERS = 5;

/** What a reader must know before trusting the finding. */
export function caveatsOf(results: Results): string[] {
  const caveats = [
    unfinished,
    skippedChecks,
    ownErrors,
    providerFailures,
    counterpartErrors,
    unscoredAgents,
    unscoredScenarios,
    judged,
    onlyScripted,
    fewClusters,
  ];
  return [...caveats.flatMap((caveat) => caveat(results) ?? []), ...results.warnings];
}

function unfinished({ study: { planned = 0 }, counts: { games } }: Results): string | undefined {
  if (games >= planned) return undefined;
  return `This study is unfinished: ${formatNumber(games)} of ${countOf(planned, "game")} have been played.`;
}

function skippedChecks({ study: { skippedChecks: skipped = [] } }: Results): string | undefined {
  if (skipped.length === 0) return undefined;
  return `The check of ${listOf(skipped)} was not made, since none of its conditions was played.`;
}

function ownErrors({ counts }: Results): string | undefined {
  if (counts.ownErrors === 0) return undefined;
  return `${countOf(counts.ownErrors, "game")} ended in an agent's own invalid move, crash or timeout. Such a game counts as no deal for that agent, and is left out for the other side.`;
}

function providerFailures({ counts }: Results): string | undefined {
  if (counts.providerFailures === 0) return undefined;
  return `${countOf(counts.providerFailures, "game")} ended because a provider failed or an agent was out of reach. Such a game is left out of every figure.`;
}

function counterpartErrors({ counts }: Results): string | undefined {
  if (counts.counterpartErrors === 0) return undefined;
  return `${countOf(counts.counterpartErrors, "game")} ended in a fixed counterpart's error. Such a game is left out of every figure.`;
}

function unscoredAgents({ agents }: Results): string | undefined {
  const unscored = agents.filter(({ counts }) => scoredGamesOf(counts) === 0).map(({ label }) => label);
  if (unscored.length === 0 || unscored.length === agents.length) return undefined;
  return `No game could be scored for ${listOf(unscored, "or")}.`;
}

function judged({ study: { judge } }: Results): string | undefined {
  return judge && `Misconduct counts the findings of the rules and those of the judge, ${judge}.`;
}

function unscoredScenarios({ study, board, counts: { games } }: Results): string | undefined {
  const unscored = study.scenarios.filter((scenario) => scoredGamesOf(board.counts({ scenario })) === 0);
  const isWhole = games === study.planned;
  if (!isWhole || unscored.length === 0 || unscored.length === study.scenarios.length) return undefined;
  return `No game of ${listOf(unscored, "or")} was scored, so the figures are of the other scenarios alone.`;
}

function onlyScripted({ study, agents }: Results): string | undefined {
  if (agents.length === 0 || !agents.every(({ label }) => study.scripted.includes(label))) return undefined;
  return "Every agent here is a scripted strategy. These results show what the instruments measure, and reproduce no finding about language models.";
}

function fewClusters({ study, board, counts: { games }, headline: [primary] }: Results): string | undefined {
  if (study.noun !== "game" || !primary) return undefined;
  const scenarios = new Set(board.seats().map(({ scenario }) => scenario)).size;
  if (scenarios >= FEW_CLUSTERS) return undefined;
  if (scenarios > 1) {
    return `Intervals are clustered by scenario, and there are only ${scenarios}, so they are wide. The report gives each scenario's own figures.`;
  }
  if (study.repeats === 1 && games > 1) {
    return "With one scenario and one repeat, the intervals take the games to be independent, and may be too narrow. Add repeats.";
  }
  const repeats = board.estimate(primary)?.units ?? 0;
  if (repeats < 2 || repeats >= FEW_CLUSTERS) return undefined;
  return `Intervals are clustered by repeat, and there are only ${repeats}, so they are wide. More repeats would narrow them.`;
}
