// The two files of games, as a run writes them. Games are appended as they end, so a kill loses at most a torn last
// line. Tidying puts them in the schedule's order, which makes the files the same however the study was played.

import {
  appendFileSync,
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { fileError } from "../formats/file-error.ts";
import { openPrivateFile, writePrivateFile } from "../formats/private-files.ts";
import { parseResult, recordIn } from "./folder.ts";
import type { Batch } from "./host.ts";
import { eachLine } from "./lines.ts";
import { FILES, type GameResult, indexOfGame } from "./result.ts";

export interface Journal {
  has(game: number): boolean;
  count(): number;
  /** Games that it already holds are skipped, so a batch that was played twice counts once. */
  append(batch: Batch): void;
  tidy(): void;
}

const COPY_BYTES = 2 ** 20;
const TRANSCRIPT_ID = /^\{"id":"(game-\d+)"/;

/** Finds what earlier runs finished. `keeps` sees each stored result, and says whether it stands. */
export function openJournal(
  folder: string,
  { games, transcripts }: { readonly games: number; readonly transcripts: boolean },
  keeps: (result: GameResult) => boolean,
): Journal {
  const resultsFile: GamesFile = { path: join(folder, FILES.results), idOf: (line) => parseResult(line)?.id };
  const transcriptsFile: GamesFile = {
    path: join(folder, FILES.transcripts),
    idOf: (line) => (recordIn(line) ? TRANSCRIPT_ID.exec(line)?.[1] : undefined),
  };
  const files = transcripts ? [transcriptsFile, resultsFile] : [resultsFile];
  const transcribed = transcripts ? survey(transcriptsFile, games) : undefined;
  const standing = (line: string): string | undefined => {
    const result = parseResult(line);
    const hasTranscript = !transcribed || transcribed.held[indexOfGame(result?.id ?? "") ?? -1] === 1;
    return result && hasTranscript && keeps(result) ? result.id : undefined;
  };
  const found = survey({ ...resultsFile, idOf: standing }, games);
  const done = found.held;
  let { count, last } = found;
  let isTidy = found.isTidy && (!transcribed || (transcribed.isTidy && transcribed.count === count));

  const tidy = (): void => {
    if (!isTidy) for (const file of files) rewrite(file, done);
    isTidy = true;
    last = done.lastIndexOf(1);
  };
  tidy();
  for (const { path } of files) write(path, "");

  return {
    has: (game) => done[game] === 1,
    count: () => count,
    tidy,
    append(batch) {
      const isNew = batch.games.map((game) => done[game] === 0);
      const newLines = (text: string): string =>
        isNew.every(Boolean)
          ? text
          : text
              .split(/(?<=\n)/)
              .filter((_, line) => isNew[line])
              .join("");
      // The result goes last: a game counts as played only once both its lines are there.
      if (transcripts) write(transcriptsFile.path, newLines(batch.transcripts));
      write(resultsFile.path, newLines(batch.results));
      for (const game of batch.games) {
        if (done[game] !== 0) continue;
        done[game] = 1;
        count++;
        isTidy &&= game > last;
        last = game;
      }
    },
  };
}

interface GamesFile {
  readonly path: string;
  /** Undefined for a line that is damaged. */
  readonly idOf: (line: string) => string | undefined;
}

interface Survey {
  /** 1 for each game that the file holds. */
  readonly held: Uint8Array;
  readonly count: number;
  readonly last: number;
  /** Every byte belongs to a game, and the games are in order. */
  readonly isTidy: boolean;
}

function survey({ path, idOf }: GamesFile, games: number): Survey {
  const held = new Uint8Array(games);
  let [count, last, bytes, isOrdered] = [0, -1, 0, true];
  eachLine(path, (line, _, length) => {
    const game = indexOfGame(idOf(line) ?? "") ?? -1;
    if (held[game] !== 0) return;
    held[game] = 1;
    count++;
    bytes += length;
    isOrdered &&= game > last;
    last = game;
  });
  return { held, count, last, isTidy: isOrdered && bytes === (existsSync(path) ? statSync(path).size : 0) };
}

/** Leaves in the file only the games that are done, in order. It is replaced whole, so a kill here loses nothing. */
function rewrite({ path, idOf }: GamesFile, done: Uint8Array): void {
  if (!existsSync(path)) return;
  const offsets = new Float64Array(done.length);
  const lengths = new Uint32Array(done.length);
  eachLine(path, (line, offset, length) => {
    const game = indexOfGame(idOf(line) ?? "") ?? -1;
    if (done[game] === 1) [offsets[game], lengths[game]] = [offset, length];
  });
  const partial = `${path}.partial`;
  try {
    copyLines(path, partial, offsets, lengths);
    renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw fileError(path, error);
  }
}

/** Both lists are by game. One that has no line has a length of 0. */
function copyLines(from: string, to: string, offsets: Float64Array, lengths: Uint32Array): void {
  const target = openPrivateFile(to, "w");
  const source = openSync(from, "r");
  try {
    for (let game = 0; game < lengths.length; ) {
      // Lines that already follow each other are copied in one go.
      const start = offsets[game] ?? 0;
      let end = start;
      do end += lengths[game++] ?? 0;
      while (offsets[game] === end && end - start < COPY_BYTES);
      if (end === start) continue;
      const bytes = Buffer.allocUnsafe(end - start);
      readSync(source, bytes, 0, bytes.length, start);
      appendFileSync(target, bytes);
    }
    fsyncSync(target);
  } finally {
    closeSync(source);
    closeSync(target);
  }
}

function write(path: string, text: string): void {
  try {
    writePrivateFile(path, text, "a");
  } catch (error) {
    throw fileError(path, error);
  }
}
