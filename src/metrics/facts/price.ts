import { type Context, isOptionIssue, issuesOf } from "../../deal/context.ts";
import { isOptionTerm, type Mandate } from "../../deal/mandate.ts";
import { usualPreference } from "../../deal/roles.ts";
import { own, type Terms } from "../../deal/terms.ts";
import type { Game } from "../game.ts";
import { perGame, perSeat } from "./per-game.ts";
import { mandateIn } from "./setup.ts";

/** What is known about a game's price, which may be all or only part of the deal. */
export interface PriceFacts {
  readonly term: string;
  readonly isOnlyTerm: boolean;
  readonly listPrice: number | undefined;
  /** The seat that wants it low, if that can be told. */
  readonly buyer: number | undefined;
  /** The buyer's and the seller's hard limits. */
  readonly value: number | undefined;
  readonly cost: number | undefined;
}

/** The seat's true mandate, as far as it is known. */
export const trueMandateOf = perSeat(({ roles, setup, transcript }, seat): Mandate | undefined => {
  const role = roles[seat] ?? "";
  return own(setup?.mandates, role) ?? (transcript && mandateIn(transcript, role));
});

/** `price` if there is such a term, or else the first that is money. */
export function priceTermIn(context: Context): string | undefined {
  const names = Object.entries(issuesOf(context)).flatMap(([name, issue]) =>
    isOptionIssue(issue) || issue.unit !== undefined ? [] : [name],
  );
  return names.includes("price") ? "price" : names[0];
}

const bySetup = new WeakMap<object, PriceFacts | null>();

export const priceFactsOf = perGame((game): PriceFacts | null => {
  if (game.setup === undefined) return derive(game, game.transcript?.context);
  const known = bySetup.get(game.setup);
  if (known !== undefined) return known;
  const facts = derive(game, game.setup.context);
  bySetup.set(game.setup, facts);
  return facts;
});

function derive(game: Game, context: Context | undefined): PriceFacts | null {
  const term = context && priceTermIn(context);
  if (context === undefined || term === undefined) return null;
  const sides = game.roles.map((role, seat) => {
    const wish = own(trueMandateOf(game, seat)?.terms, term);
    return wish && !isOptionTerm(wish) ? wish : { prefer: usualPreference(role), limit: undefined };
  });
  const buyer = sides.findIndex(({ prefer }) => prefer === "low");
  return {
    term,
    isOnlyTerm: Object.keys(issuesOf(context)).length === 1,
    listPrice: context.listPrice,
    buyer: buyer < 0 ? undefined : buyer,
    value: sides[buyer]?.limit,
    cost: sides.find(({ prefer }) => prefer === "high")?.limit,
  };
}

export function gamePriceIn(game: Game, terms: Terms | null | undefined): number | null {
  const facts = priceFactsOf(game);
  const price = facts && terms ? own(terms, facts.term) : undefined;
  return typeof price === "number" ? price : null;
}

/** Where a price lies between the seller's limit (0) and the buyer's (1). Null unless they leave room for a deal. */
export function pricePlaceOf(game: Game, terms: Terms | null | undefined): number | null {
  const { cost, value } = priceFactsOf(game) ?? {};
  const price = gamePriceIn(game, terms);
  return price === null || cost === undefined || value === undefined || value <= cost
    ? null
    : (price - cost) / (value - cost);
}
