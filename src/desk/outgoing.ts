import type { Finding } from "../conduct/verdict.ts";
import { checkTurn, type Watch, watchOf, watchTurn } from "../conduct/watch.ts";
import type { Chain } from "../record/chain.ts";
import type { Negotiation } from "../record/negotiation.ts";
import type { Turn } from "../record/turn.ts";

const watches = new WeakMap<NonNullable<Chain<Turn>>, Watch>();

/** What the conduct rules know of a negotiation. Only the turns since it was last asked for are read. */
export function watchFor({ turns, table, opened }: Negotiation): Watch {
  const unread: Turn[] = [];
  let known: Watch | undefined;
  for (let link = turns; link !== null && known === undefined; link = link.earlier) {
    known = watches.get(link);
    if (known?.table.context !== table.context) known = undefined;
    if (known === undefined) unread.push(link.last);
  }
  const watch = unread.reduceRight(
    (sofar, turn) => watchTurn(sofar, turn),
    known ?? watchOf({ context: table.context, mandates: opened.mandates }),
  );
  if (turns) watches.set(turns, watch);
  return watch;
}

/** The conduct rules that a message of ours would break if it went out now. */
export function objectionsTo(state: Negotiation, turn: Turn): readonly Finding[] {
  return checkTurn(watchFor(state), turn).findings;
}
