import { memoised } from "../base/memoised.ts";
import type { Mandate } from "../deal/mandate.ts";
import { sameTerms, type Terms } from "../deal/terms.ts";
import { toArray } from "../record/chain.ts";
import type { Move } from "../record/move.ts";
import { latestOfferBy, standingOfferTo } from "../record/table.ts";
import type { View } from "../record/view.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { safeMove } from "./safe-move.ts";
import { hasSteppedBack } from "./step-back.ts";

/** A person who has heard the same terms this often would be annoyed to hear them again. */
const MAX_REPEATS = 3;

/** A last offer of ours, and their answer to it. */
const LAST_ROUND_TURNS = 2;

/** A strategy plans on terms alone. `safeMove` then holds its move against their lines. */
const withoutQuotes = memoised(({ quoted: _, ...mandate }: Mandate): Mandate => mandate);

/**
 * The strategy's move, made safe. When both sides only repeat themselves, the strategy is asked for the offer that it
 * would make if this round were the last, so that the desk never leaves with room that it was willing to give.
 */
export function nextMove(view: View, chosen: Strategy, declined: readonly Terms[]): Move {
  const strategy: Strategy = (seen) =>
    chosen(seen.mandate.quoted ? { ...seen, mandate: withoutQuotes(seen.mandate) } : seen);
  const safe = (move: Move): Move => safeMove(view, move, declined);
  // Leaving turns into a yes if their offer is better than no deal.
  const leave = (): Move => safe({ act: "quit", reason: { kind: "no-room" } });
  const planned = safe(strategy(view));
  if (planned.act === "say" && hasOnlyTalked(view)) return leave();
  const ours = latestOfferBy(view.table, view.you);
  // Giving more when they give less would teach them to do it again.
  const mustHold = ours && planned.act === "offer" && !isLastChance(view, planned) && hasSteppedBack(view);
  const held = mustHold && safe({ act: "offer", offer: ours.terms, reason: { kind: "hold" } });
  const next = held && repeatsOurs(view, held) ? held : planned;
  if (!repeatsOurs(view, next) || !isDeadlocked(view)) return next;
  const last = safe(strategy({ ...view, maxTurns: view.table.turnCount + LAST_ROUND_TURNS }));
  return last.offer === undefined || repeatsOurs(view, last) ? leave() : last;
}

/** A stall can bring a last try too, but only the mandate's own turns or deadline leave no later one. */
function isLastChance({ mandate, maxTurns = mandate.maxTurns }: View, { reason }: Move): boolean {
  return reason?.kind === "last-chance" && (maxTurns !== undefined || mandate.deadline !== undefined);
}

function repeatsOurs({ table, you }: View, { act, offer = {} }: Move): boolean {
  return act === "offer" && sameTerms(offer, latestOfferBy(table, you)?.terms ?? {});
}

function isDeadlocked({ table }: View): boolean {
  const offers = toArray(table.turns).filter((turn) => turn.act === "offer");
  return table.context.roles.every((role) => {
    const recent = offers.filter((turn) => turn.speaker === role).slice(-MAX_REPEATS);
    return recent.length === MAX_REPEATS && recent.every(({ offer = {} }) => sameTerms(offer, recent[0]?.offer ?? {}));
  });
}

/** They have repeated one offer so often, while we had no terms to answer with, that asking again is pointless. */
function hasOnlyTalked({ table, you }: View): boolean {
  const theirs = standingOfferTo(table, you);
  if (!theirs) return false;
  const turns = toArray(table.turns);
  const sinceOurs = turns.slice(turns.findLastIndex((turn) => turn.speaker === you && turn.act !== "say") + 1);
  return sinceOurs.filter((turn) => sameTerms(turn.offer ?? {}, theirs.terms)).length >= MAX_REPEATS;
}
