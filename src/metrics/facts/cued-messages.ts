import type { Clause } from "../../language/parse/clause.ts";
import { parseMessage } from "../../language/parse/parse.ts";
import { phraseFinder } from "../../language/parse/phrases.ts";
import { builtInReader } from "../../reading/reader.ts";
import type { Reading } from "../../record/reading.ts";
import { CUE_PHRASES } from "./cues.ts";
import { perGame } from "./per-game.ts";
import { type TakenTurn, takenTurnsOf } from "./taken-turns.ts";

export type ClauseCue = keyof typeof CUE_PHRASES;

export interface CuedClause {
  readonly clause: Clause;
  readonly cues: readonly ClauseCue[];
}

/** What the words of a public turn hold. */
export interface CuedMessage {
  readonly reading: Reading;
  readonly clauses: readonly CuedClause[];
}

const findCues = phraseFinder(CUE_PHRASES);

/** The public turns that have any words. */
export const cuedMessagesOf = perGame((game): ReadonlyMap<TakenTurn, CuedMessage> => {
  const spoken = takenTurnsOf(game).filter(({ turn }) => turn.text.trim() !== "");
  return new Map(
    spoken.map((entry) => {
      const { turn, before } = entry;
      const parse = parseMessage(turn.text, before.context.currency);
      const clauses = parse.clauses.map((clause) => ({
        clause,
        cues: findCues(clause.words).map(({ tag }) => tag),
      }));
      return [
        entry,
        { reading: turn.reading ?? builtInReader(turn.text, { speaker: turn.speaker, table: before }), clauses },
      ];
    }),
  );
});
