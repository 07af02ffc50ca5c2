// Scores the built model on the threads that it was not trained on, at each level of confidence.
//   npx tsx training/calibrate.ts [--list]
import { weighMessage } from "../src/reading/reader.ts";
import { readingOf } from "../src/reading/reading-of.ts";
import { outcomeOf } from "../src/reading/weigh.ts";
import { isForCalibration, soundThreads } from "./split.ts";

const LEVELS = [0, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95];

const results = soundThreads()
  .filter(({ thread }) => isForCalibration(thread))
  .flatMap(({ thread, played }) =>
    played.messages.map(({ page, reading }, index) => {
      const { labels, confidence } = weighMessage(page.text, page.standpoint);
      const [guess, truth] = [readingOf(page, labels, "").reading, reading].map((one) => outcomeOf(page, one));
      if (guess !== truth && process.argv.includes("--list")) {
        console.log(`${thread.place} ${confidence.toFixed(2)} ${guess} for ${truth}\n  ${thread.messages[index]}`);
      }
      return {
        kind: played.expected === undefined ? "plain" : "quotes",
        confidence,
        isRight: guess === truth,
        asks: guess === "unclear",
      };
    }),
  );

for (const kind of ["quotes", "plain"]) {
  const all = results.filter((result) => result.kind === kind);
  console.log(`${kind}, ${all.length} messages: confidence, share right, share silently wrong`);
  for (const level of LEVELS) {
    const sure = all.filter(({ confidence }) => confidence >= level);
    const shares = [sure.filter(({ isRight }) => isRight), sure.filter(({ isRight, asks }) => !isRight && !asks)];
    console.log(
      `  ${level.toFixed(2)}  ${shares.map(({ length }) => `${((100 * length) / all.length).toFixed(1)}%`).join("  ")}`,
    );
  }
}
