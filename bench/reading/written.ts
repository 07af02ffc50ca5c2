// Scores the reader on the model-written messages in test/fixtures/messages.
//   npx tsx bench/reading/written.ts [--misses]
import { BATCHES, readBatch, type WrittenResult } from "../../test/support/written-messages.ts";

const percent = (results: readonly WrittenResult[], counts: (result: WrittenResult) => boolean): string =>
  `${((100 * results.filter(counts).length) / results.length).toFixed(1)}%`;

for (const name of BATCHES) {
  const results = readBatch(name);
  const clear = results.filter(({ expected }) => expected !== "ask");
  const unclear = results.filter(({ expected }) => expected === "ask");
  console.log(
    `${name}: of ${clear.length} clear, ${percent(clear, ({ isRight }) => isRight)} read rightly and`,
    `${percent(clear, ({ isRight, read }) => !isRight && read !== "ask")} silently misread;`,
    `of ${unclear.length} unclear, ${percent(unclear, ({ isRight }) => isRight)} asked about`,
  );
  for (const { text, expected, read, isRight } of process.argv.includes("--misses") ? results : []) {
    if (!isRight) console.log(`  ${JSON.stringify(text)}: ${JSON.stringify(read)}, not ${JSON.stringify(expected)}`);
  }
}
