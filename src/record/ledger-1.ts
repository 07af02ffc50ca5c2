import { EMPTY_QUOTE, isPeriod, type Quote, type QuoteLine } from "../deal/quote/quote.ts";
import type { ExtraTerm } from "./events.ts";

// Ledger 1 kept fees and clauses as a list of extras beside the price. Its events are never rewritten, since their
// hashes are signed, so they are turned into lines as they are read.

/** The extras with one more. Of two accounts of the same one, the fuller and later is kept. */
export function withExtra(known: readonly ExtraTerm[], extra: ExtraTerm): readonly ExtraTerm[] {
  const others = known.filter((earlier) => !restates(extra, earlier));
  return others.some((earlier) => restates(earlier, extra)) ? known : [...others, extra];
}

function restates(later: ExtraTerm, earlier: ExtraTerm): boolean {
  const isSameThing = later.label.includes(earlier.label) || earlier.label.includes(later.label);
  return isSameThing && (later.amount !== undefined || earlier.amount === undefined);
}

/** The lines that the extras stood for. Only a payer's were counted, and one with no amount may have been a charge. */
export function quoteOfExtras(extras: readonly ExtraTerm[], userPays: boolean): Quote {
  const lines = extras.map(({ label, amount, per }, index): QuoteLine => {
    const basis = per === undefined ? {} : isPeriod(per) ? { every: per } : { perUnit: true };
    return {
      id: `0.${index}`,
      kind: userPays ? "fee" : "optional",
      label,
      ...(amount !== undefined && { amount }),
      ...basis,
    };
  });
  return { ...EMPTY_QUOTE, lines };
}
