// Scores the rules on this project's own cases.   npx tsx bench/conduct/written.ts [FILE...] [--errors] [--labels FILE]
// --labels takes another reader's statements, as lines in the form of training/statements/labelling.md.
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { audienceOf, markedStatements } from "../../src/reading/statements/read-statements.ts";
import { messagesIn } from "../../training/statements/messages.ts";
import { type Case, errorsIn, scored, scoreTable } from "./score.ts";
import { loadScript } from "./script.ts";

const options = { errors: { type: "boolean" }, labels: { type: "string" } } as const;
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const folder = fileURLToPath(new URL("cases/", import.meta.url));
const shipped = readdirSync(folder).flatMap((name) => (name.endsWith(".txt") ? folder + name : []));
const labelled = values.labels === undefined ? [] : messagesIn(values.labels).messages;

function withLabels({ transcript, ...rest }: Case): Case {
  const turns = transcript.turns.map((turn) => {
    const found = labelled.find(({ audience, text }) => audience === audienceOf(turn) && text === turn.text);
    const markup = found?.line.slice(2).replaceAll("\\n", "\n");
    return markup === undefined
      ? turn
      : { ...turn, statements: markedStatements(markup, transcript.context, "labels") };
  });
  return { ...rest, transcript: { ...transcript, turns } };
}

const cases = (positionals.length > 0 ? positionals : shipped).flatMap(loadScript).map(withLabels).map(scored);
if (values.errors) console.log(errorsIn(cases).join("\n"));
console.log(scoreTable(cases));
