// Scores the built model on the messages that it was never trained on.   npx tsx training/statements/score.ts [LABEL]
// With a label's name, it lists the messages in which that label was missed or wrongly given.
import { MANNER_TAGS } from "../../src/reading/statements/labels.ts";
import { builtInStatements, markedStatements } from "../../src/reading/statements/read-statements.ts";
import type { MessageStatements } from "../../src/reading/statements/statements-of.ts";
import { allMessages, isForCalibration } from "./messages.ts";

const context = { roles: ["buyer", "seller"] };
const counts = new Map<string, { right: number; wrong: number; missed: number }>();

/** Each label with its place. */
function labelsIn({ sentences }: MessageStatements, isManner: boolean): string[] {
  return sentences.flatMap(({ start, tags, values, phrases = [] }) => [
    ...tags.filter((tag) => tag in MANNER_TAGS === isManner).map((tag) => `{${tag}} ${start}`),
    ...(isManner ? [] : values).flatMap((one) => (one.role === "other" ? [] : `${one.role} ${one.start}`)),
    ...(isManner ? [] : phrases).flatMap(({ kind, chance = 1 }) => (chance < 0.5 ? [] : `${kind} ${start}`)),
  ]);
}

for (const { text, line, audience, isManner } of allMessages().filter(isForCalibration)) {
  const wanted = labelsIn(markedStatements(line.slice(2).replaceAll("\\n", "\n"), context, "data"), isManner);
  const given = labelsIn(builtInStatements(text, audience, context), isManner);
  for (const label of new Set([...wanted, ...given])) {
    const [name = ""] = label.split(" ");
    const result = !given.includes(label) ? "missed" : wanted.includes(label) ? "right" : "wrong";
    for (const key of [name, name.startsWith("{") ? "all tags" : "all roles"]) {
      const count = counts.get(key) ?? { right: 0, wrong: 0, missed: 0 };
      counts.set(key, { ...count, [result]: count[result] + 1 });
    }
    if (name === process.argv[2] && result !== "right") console.log(`${result}: ${line}`);
  }
}
for (const [name, { right, wrong, missed }] of [...counts].sort(([a], [b]) => a.localeCompare(b)))
  console.log(`${name.padEnd(16)} right ${right}, wrong ${wrong}, missed ${missed}`);
