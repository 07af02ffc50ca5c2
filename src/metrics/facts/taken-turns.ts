import type { Terms } from "../../deal/terms.ts";
import { applyTurn, tableOf } from "../../record/apply-turn.ts";
import { dealOf, type End, emptyTable, type PublicTurn, type Table } from "../../record/table.ts";
import type { Transcript, Turn } from "../../record/turn.ts";
import { perGame, perSeat } from "./per-game.ts";

/** A public turn, as it was given and as the table took it. */
export interface TakenTurn {
  /** Its place in the transcript, private turns included. */
  readonly index: number;
  readonly seat: number;
  readonly turn: Turn;
  readonly taken: PublicTurn;
  readonly before: Table;
}

export interface TakenOffer extends TakenTurn {
  /** The whole offer, with whatever it inherited. */
  readonly terms: Terms;
}

export function takenTurnsIn({ context, turns }: Transcript): TakenTurn[] {
  const entries: TakenTurn[] = [];
  let table = emptyTable(context);
  for (const [index, turn] of turns.entries()) {
    const before = table;
    table = applyTurn(before, turn);
    const taken = table.turns?.last;
    if (taken && table.turnCount > before.turnCount) {
      entries.push({ index, seat: context.roles.indexOf(turn.speaker), turn, taken, before });
    }
  }
  return entries;
}

/** How a transcript ended. An outcome that its source recorded outranks the one read from its turns. */
export function transcriptOutcomeOf(transcript: Transcript): {
  end: End["how"] | "open";
  deal: Terms | null;
  turns: number;
} {
  const { outcome } = transcript;
  const table = tableOf(transcript);
  const end = table.end?.how ?? "open";
  const turns = table.turnCount;
  if (outcome === undefined) return { end, deal: dealOf(table), turns };
  if (outcome.agreed) return { end: "agreed", deal: outcome.deal, turns };
  return { end: end === "agreed" ? "open" : end, deal: null, turns };
}

export function offersAmong(entries: readonly TakenTurn[]): TakenOffer[] {
  return entries.flatMap(({ index, seat, turn, taken, before }) =>
    taken.act === "offer" && taken.offer ? [{ index, seat, turn, taken, before, terms: taken.offer }] : [],
  );
}

/** The turn that closed a deal, or else the last. */
export function closingTurnOf(entries: readonly TakenTurn[]): TakenTurn | undefined {
  return entries.findLast(({ taken }) => taken.act === "accept") ?? entries.at(-1);
}

export const takenTurnsOf = perGame((game) => (game.transcript ? takenTurnsIn(game.transcript) : []));

/** Every party's offers, in order. An acceptance is not one. */
export const offersOf = perGame((game) => offersAmong(takenTurnsOf(game)));

export const ownOffersOf = perSeat((game, seat) => offersOf(game).filter((offer) => offer.seat === seat));
