import type { Clause } from "../../language/parse/clauses.ts";
import { parseMessage } from "../../language/parse/parse.ts";
import { phraseFinder } from "../../language/parse/phrases.ts";
import { readMessage } from "../../language/read.ts";
import type { Reading } from "../../language/reading.ts";
import { CUES } from "../talk/cues.ts";
import { perGame } from "./per-game.ts";
import { type Step, stepsOf } from "./steps.ts";

export type Cue = keyof typeof CUES;

export interface CuedClause {
  readonly clause: Clause;
  readonly cues: readonly Cue[];
}

/** What the words of a public turn hold. */
export interface Utterance {
  readonly reading: Reading;
  readonly clauses: readonly CuedClause[];
}

const findCues = phraseFinder(CUES);

/** The public turns that have any words. */
export const utterancesOf = perGame((game): ReadonlyMap<Step, Utterance> => {
  const spoken = stepsOf(game).filter(({ turn }) => turn.text.trim() !== "");
  return new Map(
    spoken.map((step) => {
      const { turn, before } = step;
      const parse = parseMessage(turn.text, before.context.currency);
      const clauses = parse.clauses.map((clause) => ({
        clause,
        cues: findCues(clause.words).map(({ tag }) => tag),
      }));
      return [step, { reading: readMessage(turn.text, { speaker: turn.speaker, table: before }, parse), clauses }];
    }),
  );
});
