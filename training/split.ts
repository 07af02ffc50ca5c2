import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { seedOf } from "../src/base/random.ts";
import { isRight, type PlayedThread, play, type Thread, threadsIn } from "./threads.ts";

const DATA = fileURLToPath(new URL("data/", import.meta.url));

/** The threads whose labels parse and give the total that their writer stated. */
export function soundThreads(): { thread: Thread; played: PlayedThread }[] {
  return readdirSync(DATA)
    .sort()
    .flatMap((name) => threadsIn(DATA + name))
    .flatMap((thread) => {
      try {
        const played = play(thread);
        return isRight(played) ? [{ thread, played }] : [];
      } catch {
        // `check.ts` says what is wrong with it.
        return [];
      }
    });
}

/** One thread in twenty is never trained on, and sets the thresholds. */
export function isForCalibration({ header, messages }: Thread): boolean {
  return (
    !header.includes(" partial") &&
    seedOf("calibration", messages.join("\n").replace(/\|[^\]]*\]|\{[^}]*\}|\[/g, "")) % 20 === 0
  );
}
