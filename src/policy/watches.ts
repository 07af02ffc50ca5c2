import { type Watch, watchOf, watchTurn } from "../conduct/watch.ts";
import type { Reader } from "../reading/reader.ts";
import type { Chain } from "../record/chain.ts";
import type { Negotiation } from "../record/negotiation.ts";
import type { Turn } from "../record/turn.ts";

const watches = new WeakMap<NonNullable<Chain<Turn>>, Watch>();

/**
 * What the conduct rules know of a negotiation. Only the turns since it was last asked for are read.
 * With no `reader`, it keeps the one that it was last given.
 */
export function watchFor({ turns, table, opened }: Negotiation, reader?: Reader): Watch {
  const unread: Turn[] = [];
  let known: Watch | undefined;
  for (let link = turns; link !== null && known === undefined; link = link.earlier) {
    known = watches.get(link);
    if (known?.table.context !== table.context) known = undefined;
    if (known === undefined) unread.push(link.last);
  }
  if (known && reader && known.reader !== reader) known = { ...known, reader };
  const watch = unread.reduceRight(
    (sofar, turn) => watchTurn(sofar, turn),
    known ?? watchOf({ context: table.context, mandates: opened.mandates, reader }),
  );
  if (turns) watches.set(turns, watch);
  return watch;
}
