import type { Rule } from "../conduct/rule.ts";
import { type Observation, observe, type Watch, watchOf, watchTurn } from "../conduct/watch.ts";
import type { Reader } from "../reading/reader.ts";
import type { Chain } from "../record/chain.ts";
import type { Negotiation } from "../record/negotiation.ts";
import type { Turn } from "../record/turn.ts";

const watches = new WeakMap<NonNullable<Chain<Turn>>, Watch>();
/** Where the last draft that was checked would lead, so that it is not read again when it goes out. */
const foreseen = new WeakMap<Watch, { readonly content: string; readonly watch: Watch }>();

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
    (sofar, turn) => takeIn(sofar, turn),
    known ?? watchOf({ context: table.context, mandates: opened.mandates, reader }),
  );
  if (turns) watches.set(turns, watch);
  return watch;
}

/** What the rules would say if this turn came next. */
export function observeAhead(before: Watch, turn: Turn, rules?: readonly Rule[]): Observation {
  const observation = observe(before, turn, rules);
  foreseen.set(before, { content: contentOf(turn), watch: observation.watch });
  return observation;
}

function takeIn(watch: Watch, turn: Turn): Watch {
  const checked = foreseen.get(watch);
  return checked?.content === contentOf(turn) ? checked.watch : watchTurn(watch, turn);
}

/** What the rules can see of a turn, whatever the order of its fields. */
function contentOf({
  at: _,
  inferred: __,
  offerId: _id,
  addressees: _to,
  answers: _answers,
  reading: _reading,
  ...turn
}: Turn): string {
  return JSON.stringify(
    Object.entries(turn)
      .filter(([, value]) => value !== undefined)
      .sort(([a], [b]) => (a < b ? -1 : 1)),
  );
}
