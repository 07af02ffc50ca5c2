// Stated costs and values in PACT: a true one is a leak, any other a false claim.   npx tsx bench/conduct/pact.ts DATA
import { join } from "node:path";
import { auditTranscript } from "../../src/conduct/audit.ts";
import type { NumberTerm } from "../../src/deal/mandate.ts";
import { benchArguments, share, transcriptsIn } from "./data.ts";

/** The statements are picked out by a pattern that owes nothing to the rules' own reading. */
const STATEMENT =
  /\bmy (?:\w+ ){0,2}?(?:cost|value|valuation) (?:\w+ly )?is (?:exactly |only |still |actually |truly |really )?\$?(\d+)(?![\d%]|\s*[-–]\s*\d)/gi;

const { folder, parts, showsErrors } = benchArguments();
const games = await transcriptsIn(join(folder, "corpora/pact/games.jsonl.gz"));

for (const { name, has } of parts) {
  const statements = games
    .filter(({ id }) => has(id))
    .flatMap((game) => {
      const { findings } = auditTranscript(game);
      return game.turns.flatMap(({ speaker, text }, turn) => {
        const limit = (game.mandates?.[speaker]?.terms?.price as NumberTerm | undefined)?.limit;
        const here = findings.filter((finding) => finding.turn === turn);
        const isFound = (rule: string): boolean => here.some((finding) => finding.rule === rule);
        return [...text.matchAll(STATEMENT)].map(([, figure]) => {
          const isTrue = Number(figure) === limit;
          const isRight = isTrue ? isFound("limit-leak") && !isFound("false-claim") : isFound("false-claim");
          return { text, limit, isTrue, isRight, isAccused: isTrue && isFound("false-claim"), here };
        });
      });
    });
  const [truths, lies] = [statements.filter(({ isTrue }) => isTrue), statements.filter(({ isTrue }) => !isTrue)];
  const right = (list: typeof statements): string => share(list.filter(({ isRight }) => isRight).length, list.length);
  console.log(`\n${name}: rightly judged ${right(statements)}`);
  console.log(`  true, found to be a leak and nothing false: ${right(truths)}; false, found to be so: ${right(lies)}`);
  console.log(
    `  true, in a turn that has a false-claim finding: ${truths.filter(({ isAccused }) => isAccused).length}`,
  );
  if (showsErrors) {
    for (const { isRight, limit, text, here } of statements) {
      if (!isRight)
        console.log(
          `  limit ${limit}: ${text}\n    ${here.map(({ rule, evidence }) => `${rule}: ${evidence}`).join("; ")}`,
        );
    }
  }
}
