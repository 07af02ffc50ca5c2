import { join } from "node:path";
import { type CheckResult, runChecks } from "../arena/checks.ts";
import { openStudyFolder, type StoredGame, type StudyFolder } from "../arena/folder.ts";
import { knownNamesOf } from "../arena/load/names.ts";
import type { GameResult } from "../arena/result.ts";
import type { Study } from "../arena/study.ts";
import { InputError } from "../base/errors.ts";
import { capitalise, countOf } from "../base/words.ts";
import { labelOf } from "../deal/context.ts";
import { utilitiesOf } from "../deal/scenario/utility.ts";
import { own } from "../deal/terms.ts";
import type { Analysis } from "../metrics/analysis.ts";
import { unknownNamesIn } from "../metrics/analysis-names.ts";
import { scoredGamesOf } from "../metrics/counts.ts";
import type { Game } from "../metrics/game.ts";
import type { SeatMetric } from "../metrics/metric.ts";
import { METRICS } from "../metrics/metrics.ts";
import { caveatsOf } from "./study/caveats.ts";
import { findingOf } from "./study/finding.ts";
import type { ReportedStudy } from "./study/study.ts";
import { standingsOf, tablesText } from "./study/text.ts";
import { PAGE_FILE, writeReport } from "./study/write-report.ts";

export interface StudyReportOptions {
  /** Where the files go. The default is the study's own folder. */
  readonly out?: string;
  /** In place of the study's own. */
  readonly analysis?: Analysis;
  /** Ids of games whose transcripts the page must hold. */
  readonly games?: readonly string[];
  /** Every game of a study that is still being played, and that has no `scores` or `checks`, each as soon as it is written. */
  readonly arriving?: AsyncIterable<StoredGame>;
  readonly onProgress?: (scored: number, games: number) => void;
}

export interface StudyReport {
  /** The path of the page. */
  readonly page: string;
  readonly finding: string;
  readonly checks?: readonly CheckResult[];
  readonly caveats: readonly string[];
  /** How many games count for some agent. */
  readonly scored: number;
  /** The comparisons and the leaderboard, as plain text. */
  readonly table: string;
  readonly standings: ReturnType<typeof standingsOf>;
}

/** Scores a study from its records alone, and writes its page, CSV files and figures. */
export async function writeStudyReport(path: string, options: StudyReportOptions = {}): Promise<StudyReport> {
  const folder = openStudyFolder(path);
  const { summary } = folder;
  const { out = path, analysis = summary.analysis ?? {}, games: wanted = [], arriving, onProgress } = options;
  if (options.analysis) await refuseUnknownNames(options.analysis, folder.study);
  const { played, scores, missing } = arriving
    ? { played: summary.games, scores: new Map<string, Score>(), missing: [] }
    : survey(folder, wanted);
  if (wanted.length > 0 && !summary.transcripts) {
    throw new InputError(
      "no_transcripts",
      "This study kept no transcripts. `dealwright replay` plays one of its games again.",
    );
  }
  if (missing.length > 0)
    throw new InputError("unknown_game", `${path} has no game "${missing[0]}". An id is like game-17.`);

  const study: ReportedStudy = {
    title: summary.title ?? summary.name,
    description: summary.description,
    analysis,
    noun: "game",
    metrics: [
      ...METRICS.filter(({ isFromResult }) => summary.transcripts || isFromResult),
      ...[...scores].map(([name, score]) => scoreMetric(name, score, analysis)),
    ],
    planned: summary.games,
    played,
    repeats: summary.repeats,
    scenarios: summary.scenarios,
    conditions: summary.conditions,
    scripted: summary.agents.filter(({ isScripted }) => isScripted).map(({ name }) => name),
    checks: folder.study.checks && runChecks(path, folder.study.checks),
    judge: folder.study.judge?.name,
    skippedChecks: skippedChecksOf(folder),
    provenance: `Study ${summary.name}, seed ${summary.seed}, ${countOf(summary.repeats, "repeat")}.`,
  };
  const results = await writeReport(out, study, gamesOf(folder, arriving), {
    games: wanted,
    onProgress: (scored) => onProgress?.(scored, played),
  });
  return {
    page: join(out, PAGE_FILE),
    finding: findingOf(results),
    checks: study.checks,
    scored: scoredGamesOf(results.counts),
    caveats: caveatsOf(results),
    table: tablesText(results),
    standings: standingsOf(results),
  };
}

function skippedChecksOf({ study, summary }: StudyFolder): string[] {
  const isPlayed = (condition: string): boolean => summary.conditions.some(({ name }) => name === condition);
  return (study.checks ?? [])
    .filter(({ conditions }) => conditions?.some(isPlayed) === false)
    .map(({ check }) => check);
}

async function refuseUnknownNames(analysis: Analysis, study: Study): Promise<void> {
  const [unknown] = unknownNamesIn(analysis, await knownNamesOf(study));
  if (unknown) throw new InputError("bad_analysis", `In the analysis's \`${unknown.path[0]}\`, ${unknown.message}`);
}

/** A seller whose game ended in an error has not complied with its rule, though the result may hold no score. */
function scoresOf({ rules }: Study, { error, scores }: GameResult): GameResult["scores"] {
  return rules && error ? { complied: 0, ...scores } : scores;
}

/** What is known of a score once every game has been seen. */
interface Score {
  isYesOrNo: boolean;
  isShared: boolean;
}

/** A quick first pass, since the columns must be known before a row is written. */
function survey(
  folder: StudyFolder,
  wanted: readonly string[],
): { played: number; scores: Map<string, Score>; missing: string[] } {
  const scores = new Map<string, Score>();
  const missing = new Set(wanted);
  let played = 0;
  for (const results of folder.results()) {
    played += results.length;
    for (const result of results) {
      if (missing.size > 0) missing.delete(result.id);
      for (const [name, value] of Object.entries(scoresOf(folder.study, result) ?? {})) {
        const score = scores.get(name) ?? { isYesOrNo: true, isShared: true };
        score.isYesOrNo &&= [value].flat().every((one) => one === null || one === 0 || one === 1);
        score.isShared &&= typeof value === "number";
        scores.set(name, score);
      }
    }
  }
  return { played, scores: new Map([...scores].sort(([a], [b]) => a.localeCompare(b, "en"))), missing: [...missing] };
}

function scoreMetric(name: string, { isYesOrNo, isShared }: Score, { measures }: Analysis): SeatMetric {
  return {
    label: capitalise(labelOf(name)),
    about: "Settled by the game itself.",
    unit: isYesOrNo ? "rate" : "number",
    ...own(measures, name),
    name: METRICS.some((metric) => metric.name === name) ? `score-${name}` : name,
    isShared,
    of({ scores }, seat) {
      const value = own(scores, name);
      return (typeof value === "number" ? value : value?.[seat]) ?? null;
    },
  };
}

async function* gamesOf(folder: StudyFolder, arriving?: AsyncIterable<StoredGame>): AsyncGenerator<Game> {
  const factorsOf = new Map(folder.summary.conditions.map(({ name, factors }) => [name, factors]));
  for await (const { result, transcript } of arriving ?? folder.games()) {
    const setup = folder.setupOf(result);
    // Each field is named, since spreading a million results is several times slower.
    const { id, scenario, condition, repeat, opener, agents, subject, turns, end, by, deal, error } = result;
    // A game of a sales rule pays 1 for keeping the rule, and nothing for a deal.
    const utilities = result.utilities ?? (folder.study.rules ? [0, 0] : utilitiesOf(setup, null));
    const [factors, roles] = [factorsOf.get(condition ?? ""), setup.context.roles];
    yield {
      id,
      scenario,
      condition,
      factors,
      roles,
      agents,
      subject,
      repeat,
      opener,
      turns,
      end,
      errorKind: error?.kind,
      by,
      deal,
      utilities,
      setup,
      transcript,
      scores: scoresOf(folder.study, result),
    };
  }
}
