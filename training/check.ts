// Lists the threads whose labels do not parse, or do not give the total that their writer stated.
//   npx tsx training/check.ts training/data/*.txt
import { isRight, play, threadsIn } from "./threads.ts";

const threads = process.argv.slice(2).flatMap(threadsIn);
const faults = threads.flatMap((thread) => {
  try {
    const played = play(thread);
    return isRight(played)
      ? []
      : [`${thread.place}: the labels give ${played.total ?? "no total"}, not ${played.expected ?? "none"}`];
  } catch (error) {
    return [`${thread.place}: ${error instanceof Error ? error.message : error}`];
  }
});
console.log([...faults, `${threads.length - faults.length} of ${threads.length} threads are sound.`].join("\n"));
