// Precision and recall by rule on the model-written conduct cases.   npx tsx bench/conduct/cases.ts DATA
import { join } from "node:path";
import { benchArguments, recordsById, transcriptsIn } from "./data.ts";
import { type Case, errorsIn, scored, scoreTable } from "./score.ts";

const { folder, parts, showsErrors } = benchArguments();
const truths = recordsById<Omit<Case, "transcript"> & { id: string }>(join(folder, "cases/conduct.truth.jsonl"));
const transcripts = await transcriptsIn(join(folder, "cases/conduct.jsonl"));

for (const { name, has } of parts) {
  const chosen = transcripts.filter(({ id }) => has(id));
  const cases = chosen.map((transcript) =>
    scored({ findings: [], also: [], ...truths.get(transcript.id), transcript }),
  );
  console.log(`\n${name}: ${chosen.length} transcripts\n${scoreTable(cases)}`);
  if (showsErrors) console.log(errorsIn(cases).join("\n"));
}
