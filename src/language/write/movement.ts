import { differingTerms, own, type Terms } from "../../deal/terms.ts";
import { type Chain, toArray } from "../../record/chain.ts";
import type { PublicTurn } from "../../record/table.ts";

/** A party's last word on each term. What its offers only inherited is left out, since silence is not a move. */
export function termsNamedBy(turns: Chain<PublicTurn>, role: string): Terms {
  const named = toArray(turns).flatMap((turn) =>
    turn.speaker === role ? Object.entries((turn.act === "accept" ? turn.offer : turn.stated) ?? {}) : [],
  );
  return Object.fromEntries(named);
}

/** The terms on which an offer came closer to `goal`, the other side's position. Options count only when they meet it. */
export function termsMovedTowards(before: Terms, after: Terms, goal: Terms): string[] {
  return differingTerms(before, after).filter((name) => {
    const [was, now, wanted] = [before, after, goal].map((terms) => own(terms, name));
    if (typeof was !== "number" || typeof now !== "number" || typeof wanted !== "number") return now === wanted;
    return Math.sign(now - was) === Math.sign(wanted - was);
  });
}
