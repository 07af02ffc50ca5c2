import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { conditionsBeside } from "../../arena/folder.ts";
import { scoredGamesOf } from "../../metrics/counts.ts";
import { failureIn, type Game, gameOf, UNNAMED_AGENT } from "../../metrics/game.ts";
import { isPooled } from "../../metrics/metric.ts";
import { METRICS } from "../../metrics/metrics.ts";
import { Scoreboard, type Values } from "../../metrics/scoreboard.ts";
import { termsToWire } from "../../record/wire.ts";
import { caveatsOf } from "../../report/study/caveats.ts";
import { findingOf } from "../../report/study/finding.ts";
import { type Results, resultsOf } from "../../report/study/results.ts";
import type { ReportedStudy } from "../../report/study/study.ts";
import { metricsText, standingsOf, tablesText } from "../../report/study/text.ts";
import { PAGE_FILE, writeReport } from "../../report/study/write-report.ts";
import { type CommonOptions, type Define, EXIT } from "../command.ts";
import { bold, dim, print, printable, warn } from "../output.ts";
import { progress } from "../progress.ts";
import { importOptionsOf, type TranscriptFlags, takingTranscripts, transcriptsFrom } from "../transcript-files.ts";

interface Options extends CommonOptions, TranscriptFlags {
  readonly out?: string;
  readonly summary?: boolean;
}

const MAX_FILES_NAMED = 3;
const COLUMN_NAMES = METRICS.filter((metric) => !isPooled(metric)).map(({ name }) => name);

export const define: Define = (command) => {
  takingTranscripts(command, "; NAME=FILE names the parties in a file")
    .option("--summary", "give every metric's mean and interval for each agent, and not each negotiation's values")
    .option("--out <folder>", "also write a report page, CSV files and figures here")
    .action(score);
};

async function score(files: readonly string[], options: Options): Promise<void> {
  const { json, summary, out } = options;
  const study: ReportedStudy = {
    title: titleOf(files),
    analysis: {},
    noun: "negotiation",
    metrics: METRICS,
    scenarios: [],
    conditions: [],
    scripted: [],
    provenance: "Offers that a transcript does not record were read from its words.",
  };
  const games = gamesIn(files, options);
  const onGame = json && !summary ? (game: Game, values: Values) => print(lineOf(game, values)) : undefined;
  const results =
    out === undefined ? await scoreOnly(study, games, onGame) : await writeReport(out, study, games, { onGame });

  for (const caveat of caveatsOf(results)) warn(caveat);
  if (!json) {
    const body = summary ? metricsText(results) : tablesText(results);
    await print(`${bold(printable(findingOf(results)))}\n\n${printable(body)}`);
    if (!summary) await print(dim("\n--summary gives every metric, and --json each negotiation's values."));
  } else if (summary) for (const standing of standingsOf(results)) await print(JSON.stringify(standing));
  if (out !== undefined) warn(`Report: ${join(out, PAGE_FILE)}`);
  // A record that could not be read has set the graver status.
  if (scoredGamesOf(results.counts) === 0) process.exitCode ||= EXIT.checkFailed;
}

function titleOf(files: readonly string[]): string {
  const names = files.map(sourceOf).map(({ name, file }) => name ?? (file === "-" ? "Standard input" : basename(file)));
  return names.slice(0, MAX_FILES_NAMED).join(", ") + (names.length > MAX_FILES_NAMED ? " and others" : "");
}

/** `people=chats.jsonl`, unless a file has that very name. */
function sourceOf(given: string): { name?: string; file: string } {
  const [, name, file = given] = (!existsSync(given) && /^([^=/\\]+)=(.+)$/s.exec(given)) || [];
  return { name, file };
}

async function* gamesIn(files: readonly string[], options: Options): AsyncGenerator<Game> {
  // A line for each negotiation is progress enough.
  const bar = options.json && !options.summary ? undefined : progress("negotiations scored");
  let count = 0;
  const sources = files.map(sourceOf);
  const paths = sources.map(({ file }) => file);
  let source: { readonly file: string; readonly conditionOf: ReturnType<typeof conditionsBeside> } | undefined;
  for await (const { transcript, place, file } of transcriptsFrom(paths, await importOptionsOf(options), bar?.end)) {
    if (transcript.turns.length === 0 && !transcript.outcome && !failureIn(transcript)) {
      warn(`${transcript.id} has no turns, and was left out.`);
      process.exitCode = EXIT.badInput;
      continue;
    }
    const read = gameOf(transcript, count++);
    if (source?.file !== file) source = { file, conditionOf: conditionsBeside(file) };
    // Beside a study's conditions, the negotiations that have none are a group of their own.
    const game = { ...read, condition: read.condition ?? source.conditionOf?.(read.id) ?? "" };
    const name = sources[place]?.name;
    yield name === undefined ? game : { ...game, agents: game.roles.map(() => name) };
    bar?.update(count);
  }
  bar?.end();
}

async function scoreOnly(
  study: ReportedStudy,
  games: AsyncIterable<Game>,
  onGame?: (game: Game, values: Values) => Promise<void>,
): Promise<Results> {
  const board = new Scoreboard(study.metrics);
  for await (const game of games) {
    const values = board.add(game);
    await onGame?.(game, values);
  }
  return resultsOf(study, board);
}

function lineOf({ id, condition, end, deal, roles, agents, transcript }: Game, values: Values): string {
  const seats = roles.map((role, seat) => ({
    role,
    agent: agents[seat] === UNNAMED_AGENT ? null : agents[seat],
    metrics: Object.fromEntries(COLUMN_NAMES.map((name, column) => [name, values[seat]?.[column] ?? null])),
  }));
  return JSON.stringify({
    id,
    condition: condition || undefined,
    end,
    deal: transcript ? termsToWire(transcript.context, deal) : deal,
    seats,
  });
}
