// Usage: npx tsx bench/scenarios/crsa.ts [GAMES]

import { wilson } from "../../src/metrics/statistics.ts";
import { LAYOUTS, listenerAccuracy } from "./card-game.ts";

const games = Number(process.argv[2] ?? 1000);
console.log(`${LAYOUTS.length} layouts, ${games} games`);
for (const [turn, accuracy] of listenerAccuracy(games, 5, 1).entries()) {
  const interval = wilson(Math.round(accuracy * games), games);
  console.log(
    `turn ${turn + 1}: ${accuracy.toFixed(3)} (${interval?.low?.toFixed(3)} to ${interval?.high?.toFixed(3)})`,
  );
}
