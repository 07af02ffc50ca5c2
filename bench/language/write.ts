// How often the writer's messages read back as their move, over random briefs.
// Usage: npx tsx bench/language/write.ts [BRIEFS] [FIRST_SEED]
import { plainMessage } from "../../src/language/write/plain.ts";
import { readBack } from "../../src/language/write/read-back.ts";
import { writeMessage } from "../../src/language/write/write.ts";
import { randomBrief } from "./briefs.ts";

const [count = 20_000, firstSeed = 1_000_000] = process.argv.slice(2).map(Number);
const briefs = Array.from({ length: count }, (_, index) => randomBrief(firstSeed + index));

const before = process.cpuUsage();
const written = briefs.map((brief) => ({ brief, text: writeMessage(brief) }));
const { user, system } = process.cpuUsage(before);

console.log({
  briefs: count,
  readBack: written.filter(({ brief, text }) => readBack(text, brief).ok).length,
  neededPlainWording: written.filter(({ brief, text }) => text === plainMessage(brief)).length,
  plainWordingReadsBack: briefs.filter((brief) => readBack(plainMessage(brief), brief).ok).length,
  messagesASecond: Math.round(count / ((user + system) / 1e6)),
});
