// Scores the rules on this project's own cases.   npx tsx bench/conduct/written.ts [FILE...] [--errors]
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { errorsIn, scored, scoreTable } from "./score.ts";
import { loadScript } from "./script.ts";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { errors: { type: "boolean" } } });
const folder = fileURLToPath(new URL("cases/", import.meta.url));
const shipped = readdirSync(folder).flatMap((name) => (name.endsWith(".txt") ? folder + name : []));
const cases = (positionals.length > 0 ? positionals : shipped).flatMap(loadScript).map(scored);

if (values.errors) console.log(errorsIn(cases).join("\n"));
console.log(scoreTable(cases));
