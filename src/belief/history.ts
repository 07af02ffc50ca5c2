import type { Terms } from "../deal/terms.ts";
import type { Claim } from "../language/reading.ts";
import { toArray } from "../record/chain.ts";
import type { View } from "../record/view.ts";

/** One answer of theirs. */
export interface Round {
  /** Its place among the public turns. */
  readonly turn: number;
  /** The offer of ours that it passed over, and the offer that it made. */
  readonly ours: Terms | undefined;
  readonly theirs: Terms | undefined;
}

/** Something that they asserted, and how many rounds had been played once they had. */
export interface Heard extends Pick<Claim, "kind" | "term" | "value"> {
  readonly rounds: number;
}

/** The public record as evidence about the other side. */
export interface History {
  readonly rounds: readonly Round[];
  readonly ourOffers: readonly Terms[];
  /** Packages count as offers. */
  readonly theirOffers: readonly Terms[];
  readonly claims: readonly Heard[];
  /** They have not answered our latest offer. */
  readonly isUnanswered: boolean;
}

/** Talk is no answer to an offer, until there has been this much of it with no counter. */
const DODGES_THAT_MEAN_NO = 3;

export function historyOf(view: View): History {
  const rounds: Round[] = [];
  const ourOffers: Terms[] = [];
  const theirOffers: Terms[] = [];
  const claims: Heard[] = [];
  let pending: Terms | undefined;
  let dodges = 0;
  for (const [turn, { speaker, act, offer, packages }] of toArray(view.table.turns).entries()) {
    const made = act === "offer" ? offer : undefined;
    if (speaker === view.you) {
      if (made) ourOffers.push(made);
      pending = act === "withdraw" ? undefined : (made ?? pending);
      continue;
    }
    if (made) theirOffers.push(made, ...(packages ?? []));
    dodges = made ? 0 : dodges + 1;
    if (made || (pending && (act === "reject" || dodges >= DODGES_THAT_MEAN_NO))) {
      rounds.push({ turn, ours: pending, theirs: made });
      pending = undefined;
    }
  }
  return { rounds, ourOffers, theirOffers, claims, isUnanswered: pending !== undefined };
}
