import { type Context, issuesOf } from "../deal/context.ts";
import type { Quote } from "../deal/quote/quote.ts";
import { own, type Role, type Terms, type Value } from "../deal/terms.ts";
import { type Chain, toArray } from "./chain.ts";
import type { Reading } from "./reading.ts";
import type { PublicAct } from "./turn.ts";

/** A party's latest offer. A counter leaves it standing; only its maker's next offer replaces it. */
export interface Offer {
  /** Absent where the offer is named by its place. Read it with `idOfOffer`. */
  readonly id: string | undefined;
  readonly by: Role;
  /** The parties that it is put to. Absent for all the others. */
  readonly addressees: readonly Role[] | undefined;
  /** The whole offer, with whatever it inherited. */
  readonly terms: Terms;
  /** The terms that its turn named. */
  readonly stated: Terms;
  readonly packages: readonly Terms[] | undefined;
  readonly tentative: boolean;
  readonly expiresAt: string | undefined;
  /** Its place among the public turns, from 0. */
  readonly turn: number;
  readonly state: "standing" | "rejected" | "withdrawn" | "expired";
}

/** A public turn as the table took it. An acceptance that changed a term is an `offer` here. */
export interface PublicTurn {
  readonly speaker: Role;
  readonly act: PublicAct;
  readonly text: string;
  /** The whole terms offered or accepted. */
  readonly offer: Terms | undefined;
  /** The terms that the turn named. */
  readonly stated: Terms | undefined;
  readonly packages: readonly Terms[] | undefined;
  readonly tentative: boolean;
  readonly about: readonly string[] | undefined;
  readonly at: string | undefined;
  readonly reading: Reading | undefined;
}

/** Terms that every party has said yes to. It is a deal once nobody's approval is awaited. */
export interface Handshake {
  readonly terms: Terms;
  readonly awaiting: readonly Role[];
}

export type End =
  { readonly how: "agreed" } | { readonly how: "walked-away"; readonly by: Role } | { readonly how: "turn-limit" };

/** Everything that is public in a negotiation. It holds no secret, so every party may be handed the same one. */
export interface Table {
  readonly context: Context;
  readonly turns: Chain<PublicTurn>;
  readonly turnCount: number;
  /** Each party's latest offer, newest first. */
  readonly offers: readonly Offer[];
  /** Terms accepted one at a time. Each stands until another value is accepted. */
  readonly settled: Terms;
  /** The lines and clauses that each party has quoted, with one quote for each option of its latest offer. */
  readonly quotes: Readonly<Record<Role, readonly Quote[]>> | undefined;
  readonly handshake: Handshake | null;
  readonly end: End | null;
}

export function emptyTable(context: Context): Table {
  return { context, turns: null, turnCount: 0, offers: [], settled: {}, quotes: undefined, handshake: null, end: null };
}

export function dealOf(table: Table): Terms | null {
  return table.end?.how === "agreed" ? (table.handshake?.terms ?? null) : null;
}

/** The party's latest offer, whatever became of it. */
export function latestOfferBy(table: Table, role: Role): Offer | undefined {
  return table.offers.find((offer) => offer.by === role);
}

/** The latest offer that was put to the party, whatever became of it. */
export function latestOfferTo(table: Table, role: Role): Offer | undefined {
  return table.offers.find((offer) => isPutTo(offer, role));
}

export function isPutTo({ by, addressees }: Offer, role: Role): boolean {
  return by !== role && (addressees === undefined || addressees.includes(role));
}

/** The id of an offer that is made in this public turn, counted from 0. */
export function offerIdAt(turn: number): string {
  return `o${turn + 1}`;
}

export function idOfOffer({ id, turn }: Offer): string {
  return id ?? offerIdAt(turn);
}

export function quotesBy(table: Table, role: Role): readonly Quote[] {
  return own(table.quotes, role) ?? [];
}

/** The offer that the party could accept now. */
export function standingOfferTo(table: Table, role: Role): Offer | undefined {
  const offer = latestOfferTo(table, role);
  return offer?.state === "standing" ? offer : undefined;
}

/** The terms of an offer, and then those of each package beside it. */
export function choicesOf(offer: Offer | undefined): Terms[] {
  return offer ? [offer.terms, ...(offer.packages ?? [])] : [];
}

/** Each whole deal that the party could take now, with the terms that were settled earlier. */
export function dealsOpenTo(table: Table, role: Role): Terms[] {
  return choicesOf(standingOfferTo(table, role)).map((terms) => ({ ...table.settled, ...terms }));
}

/** Whether the party has said its yes to terms that now wait on the others, or are a deal. */
export function hasSaidYes({ handshake }: Table, role: Role): boolean {
  return handshake !== null && !handshake.awaiting.includes(role);
}

/** A party's last word on each term. What its offers only inherited is left out, since silence is not a move. */
export function termsNamedBy(turns: Chain<PublicTurn>, role: Role): Terms {
  const named = toArray(turns).flatMap((turn) =>
    turn.speaker === role ? Object.entries((turn.act === "accept" ? turn.offer : turn.stated) ?? {}) : [],
  );
  return Object.fromEntries(named);
}

export function otherRole(context: Context, role: Role): Role {
  return context.roles.find((other) => other !== role) ?? "other side";
}

/** Where each party stands on one term. */
export interface TermState {
  readonly term: string;
  /** Each party's value in its standing offer, or in the handshake. */
  readonly positions: Readonly<Record<Role, Value>>;
  /** `aligned`: the offers hold the same value, but nobody has accepted it. */
  readonly state: "untouched" | "proposed" | "disputed" | "aligned" | "tentative" | "agreed";
  readonly value: Value | null;
}

export function termStates(table: Table): TermState[] {
  const standing = table.offers.filter((offer) => offer.state === "standing");
  const names = new Set([issuesOf(table.context), ...standing.map((offer) => offer.terms)].flatMap(Object.keys));
  return [...names].map((term): TermState => {
    const shaken = own(table.handshake?.terms, term);
    if (shaken !== undefined) {
      const positions = Object.fromEntries(table.context.roles.map((role) => [role, shaken]));
      return { term, positions, state: dealOf(table) ? "agreed" : "tentative", value: shaken };
    }
    const held = standing.flatMap(({ by, terms }): [Role, Value][] => {
      const value = own(terms, term);
      return value === undefined ? [] : [[by, value]];
    });
    const positions = Object.fromEntries(held);
    const settled = own(table.settled, term);
    if (settled !== undefined) return { term, positions, state: "agreed", value: settled };
    if (held.length < 2) return { term, positions, state: held.length === 0 ? "untouched" : "proposed", value: null };
    const value = held[0]?.[1] ?? null;
    return held.every(([, other]) => other === value)
      ? { term, positions, state: "aligned", value }
      : { term, positions, state: "disputed", value: null };
  });
}
