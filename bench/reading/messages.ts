// Scores the built-in reader, in aggregate, on the sealed plain messages.
//   npx tsx bench/reading/messages.ts
import { readFileSync } from "node:fs";
import { parseTranscript } from "../../src/record/transcript-schema.ts";
import { messages } from "./sets.ts";

const lines = readFileSync(new URL("sealed/messages.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n");
const examples = lines.map((line) => {
  const { truth, ...transcript } = JSON.parse(line);
  return { transcript: parseTranscript(transcript), truth };
});
for (const { measure, value, count } of messages(examples)) {
  console.log(`${measure.padEnd(30)}${(100 * value).toFixed(1).padStart(6)}% of ${count}`);
}
