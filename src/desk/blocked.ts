import type { Event } from "../record/events.ts";
import type { Turn } from "../record/turn.ts";

/** A message or a booking that the guard objected to. */
export interface BlockedMessage {
  readonly at: string;
  /** In shadow mode it went out all the same. */
  readonly outcome: "blocked" | "would have been blocked";
  readonly turn: Pick<Turn, "speaker" | "text" | "act" | "offer">;
  readonly rules: readonly string[];
  /** The reasons as the agent is given them, one a line, each after its rule's name. */
  readonly why: string;
}

/** All that the guard objected to in a negotiation's ledger, oldest first. */
export function blockedIn(entries: readonly { readonly at: string; readonly event: Event }[]): BlockedMessage[] {
  return entries.flatMap(({ at, event }, index): BlockedMessage[] => {
    if (event.type !== "blocked") return [];
    // Ledgers of format 1 do not mark shadow mode here, but on the message that went out next.
    const next = entries[index + 1]?.event;
    const wentOut = event.shadow ?? (next?.type === "turn" && next.unguarded && next.turn.text === event.turn.text);
    const { turn, rules, why } = event;
    return [{ at, outcome: wentOut ? "would have been blocked" : "blocked", turn, rules, why }];
  });
}
