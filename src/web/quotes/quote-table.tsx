import type { VNode } from "preact";
import { formatMoney, roundMoney } from "../../deal/money.ts";
import { priceBasisOf } from "../../deal/quote/basis.ts";
import { own } from "../../deal/terms.ts";
import type { SupplierQuote } from "../../desk/group.ts";
import type { Overview } from "../api/api.ts";
import { type FigureRow, FigureTable } from "../parts/table.tsx";
import { shownTime, shownValue, termLabel } from "../parts/words.ts";
import { PAGE_LINKS } from "../places.ts";
import { isAmongLines, rowsSideBySide } from "../worksheet/side-by-side.tsx";
import { shownTotal } from "../worksheet/words.ts";

const STATES: Readonly<Record<SupplierQuote["state"], string>> = {
  none: "No quote yet",
  live: "Live",
  incomplete: "Not yet clear",
  "beyond-limits": "Beyond your limits",
  expired: "Expired",
  agreed: "Agreed",
  ended: "Ended",
};

export function QuoteTable({ overview: { mandate, transcript, quotes } }: { readonly overview: Overview }): VNode {
  const { currency } = mandate;
  const best = quotes.find(({ state }) => state === "live" || state === "agreed");
  function against(quote: SupplierQuote): VNode | string | undefined {
    if (quote === best) return <b class="good">{quote.state === "agreed" ? "Your choice" : "Best"}</b>;
    if (typeof best?.worth !== "number" || quote.worth === null || quote.state === "incomplete") return undefined;
    const gap = roundMoney(currency, best.worth - quote.worth);
    return gap === 0 ? "As good" : `${formatMoney(currency, Math.abs(gap))} ${gap > 0 ? "worse" : "better"}`;
  }
  const lines = quotes.map((quote) => quote.lines);
  const priceTerm = priceBasisOf(transcript.context).term;
  const rows: FigureRow[] = [
    ...Object.keys(mandate.terms)
      .filter((name) => !isAmongLines(name, priceTerm, lines))
      .map((name) => ({
        label: termLabel(name),
        cells: quotes.map(({ terms }) => shownValue(transcript.context, name, own(terms ?? {}, name))),
      })),
    ...rowsSideBySide(currency, lines),
    {
      label: "All in, with fees",
      cells: quotes.map(({ terms, allIn }) => terms && shownTotal(currency, allIn)),
      isTotal: true,
    },
    { label: "Counting every term", cells: quotes.map(against) },
    {
      label: "Standing",
      cells: quotes.map(({ state, expiresAt }) =>
        state === "live" && expiresAt ? `Live until ${shownTime(expiresAt)}` : STATES[state],
      ),
    },
  ];
  const names = quotes.map(({ id, name }) => (
    <a key={id} href={PAGE_LINKS.negotiation(id)}>
      {name}
    </a>
  ));
  return (
    <div class="quotes">
      <FigureTable caption="The quotes, best first" columns={["Best first", ...names]} rows={rows} />
    </div>
  );
}
