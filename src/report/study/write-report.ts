import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate as letEventsRun } from "node:timers/promises";
import { seedOf } from "../../base/random.ts";
import { fileError } from "../../formats/file-error.ts";
import { makePrivateFolder } from "../../formats/private-files.ts";
import { writeWhole } from "../../formats/stream/write-whole.ts";
import { gameVerdictOf } from "../../metrics/facts/verdict.ts";
import { type Game, hasError, UNNAMED_AGENT } from "../../metrics/game.ts";
import { Scoreboard, type Values } from "../../metrics/scoreboard.ts";
import { FIGURE_NAMES } from "../page/figure.ts";
import { gallery } from "../page/gallery.ts";
import { anchorOf, entryOf } from "../transcript/entry.ts";
import { beliefFigure } from "./belief-figure.ts";
import { concessionFigure } from "./concession-figure.ts";
import { comparisonsCsv, gamesCsv, summaryCsv } from "./csv.ts";
import { frontierFigure } from "./frontier-figure.ts";
import { comparisonsTex, leaderboardTex } from "./latex.ts";
import { type Results, resultsOf } from "./results.ts";
import type { ReportedStudy } from "./study.ts";
import { studyPage } from "./study-page.ts";

export interface ReportOptions {
  /** Ids of games whose transcripts the page must hold, however many there are. */
  readonly games?: readonly string[];
  /** Called with each game's values, by seat, in the order of the board's columns. */
  readonly onGame?: (game: Game, values: Values) => Promise<void>;
  readonly onProgress?: (scored: number) => void;
}

export const PAGE_FILE = "report.html";
const FIGURES_FOLDER = "figures";

/** Up to this many games, the page holds every transcript. Of a larger study it holds a fair sample of this size. */
const MAX_TRANSCRIPTS = 5000;
/** Games that ended in an error are held besides, up to this many. */
const MAX_ERRORS_SHOWN = 100;
const CSV_CHUNK_LENGTH = 2 ** 16;
/** Scoring waits for nothing, so Ctrl-C is heard only when it pauses. */
const MAX_UNPAUSED_MS = 100;

/** Scores the games in one pass, and writes the page, the CSV files and the figures into a folder. */
export async function writeReport(
  folder: string,
  study: ReportedStudy,
  games: AsyncIterable<Game> | Iterable<Game>,
  options: ReportOptions = {},
): Promise<Results> {
  const board = new Scoreboard(study.metrics);
  const sketches = { concessions: concessionFigure(), frontier: frontierFigure(study), beliefs: beliefFigure() };
  const drawers = Object.values(sketches);
  const transcripts = gallery();
  const csv = gamesCsv(study, board.columns);
  let errors = 0;
  let scored = 0;

  function keepTranscript(game: Game): string | undefined {
    const { transcript, id, end, deal } = game;
    if (!transcript) return undefined;
    const isSampled =
      study.played === undefined ? transcripts.size() < MAX_TRANSCRIPTS : seedOf(id) % study.played < MAX_TRANSCRIPTS;
    const isWanted = isSampled || (hasError(game) && errors <= MAX_ERRORS_SHOWN);
    if (!options.games?.includes(id) && !(isWanted && transcripts.hasRoom())) return undefined;
    const number = transcripts.size();
    transcripts.add(entryOf(number, { transcript, verdict: gameVerdictOf(game), end, deal, setting: settingOf(game) }));
    return anchorOf(number);
  }

  async function* rows(): AsyncGenerator<string> {
    let chunk = csv.header;
    let pausedAt = performance.now();
    for await (const game of games) {
      const values = board.add(game);
      const anchor = keepTranscript(game);
      if (hasError(game)) errors += 1;
      else for (const sketch of drawers) sketch.add(game, anchor);
      if (options.onGame) await options.onGame(game, values);
      options.onProgress?.(++scored);
      chunk += csv.rowsOf(game, values);
      if (game.transcript && performance.now() - pausedAt > MAX_UNPAUSED_MS) {
        await letEventsRun();
        pausedAt = performance.now();
      }
      if (chunk.length < CSV_CHUNK_LENGTH) continue;
      yield chunk;
      chunk = "";
    }
    yield chunk;
  }

  try {
    makePrivateFolder(join(folder, FIGURES_FOLDER));
  } catch (error) {
    throw fileError(folder, error);
  }
  await writeWhole(join(folder, "games.csv"), rows());
  const results = resultsOf(study, board);
  const { page, figures } = studyPage(results, { sketches, transcripts });
  const files: (readonly [name: string, text: string])[] = [
    [PAGE_FILE, page],
    ["summary.csv", summaryCsv(results)],
    ["comparisons.csv", comparisonsCsv(results)],
    ["leaderboard.tex", leaderboardTex(results)],
    ["comparisons.tex", comparisonsTex(results)],
    ...figures.map(({ name, chart }) => [figurePath(name), `${chart}\n`] as const),
  ];
  for (const [name, text] of files) await writeWhole(join(folder, name), text);
  // An earlier report's figure would pass for one of these games.
  const undrawn = FIGURE_NAMES.filter((name) => !figures.some((figure) => figure.name === name));
  for (const name of undrawn) await rm(join(folder, figurePath(name)), { force: true });
  return results;
}

function figurePath(name: string): string {
  return join(FIGURES_FOLDER, `${name}.svg`);
}

function settingOf({ agents, roles, scenario, condition }: Game): string {
  const seats = agents.flatMap((agent, seat) => (agent === UNNAMED_AGENT ? [] : `${agent} as ${roles[seat]}`));
  return [seats.join(", "), scenario, condition].filter(Boolean).join(" · ");
}
