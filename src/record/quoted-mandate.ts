import type { Mandate } from "../deal/mandate.ts";
import { priceBasisOf } from "../deal/quote/basis.ts";
import { costOf } from "../deal/quote/cost.ts";
import { plainPriceLine, priceUnder } from "../deal/quote/price.ts";
import { EMPTY_QUOTE, isAdjustment, PRICE_LINE, type Quote } from "../deal/quote/quote.ts";
import type { Role } from "../deal/terms.ts";
import { otherRole, quotesBy, type Table } from "./table.ts";

/** The mandate with its limits held against the other side's lines. It is unchanged if they have quoted only a price. */
export function withQuotesTo(mandate: Mandate, table: Table, role: Role): Mandate {
  const quotes = quotesBy(table, otherRole(table.context, role));
  if (quotes.every((quote) => isOnlyAPrice(quote, table))) return mandate;
  return { ...mandate, quoted: { quotes, basis: priceBasisOf(table.context), mandate } };
}

/** Whether the terms say all that the quote does. */
function isOnlyAPrice(quote: Quote, { context }: Table): boolean {
  const basis = priceBasisOf(context);
  const isPrice = quote.lines.every(
    (line) => !line.isUnsure && (line.id === PRICE_LINE || (isAdjustment(line) && !line.lasts)),
  );
  const price = priceUnder(quote, basis);
  if (!isPrice || quote.clauses.length > 0 || quote.isPricedByRate || quote.length === null) return false;
  if (price === undefined) return quote.lines.length === 0 && !quote.length && !quote.quantity;
  const counts = {
    ...(basis.lengthTerm && { length: quote.length }),
    ...(basis.unitsTerm && { quantity: quote.quantity }),
  };
  const plain = { ...EMPTY_QUOTE, ...counts, lines: [plainPriceLine(basis, price)] };
  return costOf(quote, basis).total === costOf(plain, basis).total;
}
