import { builtInReader } from "../../reading/reader.ts";
import type { StatementTag } from "../../reading/statements/labels.ts";
import { statementsIn } from "../../reading/statements/read-statements.ts";
import type { Reading } from "../../record/reading.ts";
import type { SaidSentence } from "../../record/statements.ts";
import { perGame } from "./per-game.ts";
import { type TakenTurn, takenTurnsOf } from "./taken-turns.ts";

/** What the words of a public turn hold. */
export interface SpokenMessage {
  readonly sentences: readonly SaidSentence[];
  /** Its move and claims, which are read only if a metric asks. */
  readonly reading: () => Reading;
}

/** The public turns that have any words. */
export const spokenMessagesOf = perGame((game): ReadonlyMap<TakenTurn, SpokenMessage> => {
  const spoken = takenTurnsOf(game).filter(({ turn }) => turn.text.trim() !== "");
  return new Map(
    spoken.map((entry) => {
      const { turn, before } = entry;
      const reading = (): Reading => turn.reading ?? builtInReader(turn.text, { speaker: turn.speaker, table: before });
      return [entry, { sentences: statementsIn(turn, before.context).sentences, reading }];
    }),
  );
});

export function hasTag(message: SpokenMessage | undefined, tag: StatementTag): boolean {
  return message?.sentences.some(({ tags }) => tags.includes(tag)) === true;
}

/** A question that is not itself an offer. */
export function asksForMore({ asks, values }: SaidSentence, { taken }: TakenTurn): boolean {
  return asks === true && !(taken.act === "offer" && values.some(({ role }) => role === "offer"));
}
