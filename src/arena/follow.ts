import { setTimeout as sleep } from "node:timers/promises";
import { openStudyFolder, type StoredGame } from "./folder.ts";
import type { Journal } from "./journal.ts";

/** Reads a folder behind the run that is writing it in order. The files are the buffer, so memory stays flat. */
export interface Follower {
  /** Every game of the study. It throws if `playing` does. */
  games(playing: Promise<void>): AsyncIterable<StoredGame>;
  /** Waits while the reader is far behind. Otherwise it would be left to finish alone, on one core. */
  keptUp(): Promise<void>;
}

const MAX_GAMES_BEHIND = 8000;
const POLL_MS = 10;

export function followerOf(folder: string, total: number, journal: Journal): Follower {
  /** Infinite while nobody is reading. */
  let read = Infinity;
  return {
    async *games(playing) {
      let hasFailed = false;
      playing.catch(() => {
        hasFailed = true;
      });
      const moreWritten = async (): Promise<void> => {
        while (read === journal.count() && read < total) await (hasFailed ? playing : sleep(POLL_MS));
      };
      try {
        read = 0;
        await moreWritten();
        for (const game of openStudyFolder(folder).games()) {
          yield game;
          if (++read === journal.count()) await moreWritten();
        }
      } finally {
        read = Infinity;
      }
    },
    async keptUp() {
      while (journal.count() - read > MAX_GAMES_BEHIND) await sleep(POLL_MS);
    },
  };
}
