// Inside, a division is the first role's share. In files and output it is nested: {"A": {"hat": 1}, "B": {"hat": 2}}.
import { InputError } from "../base/errors.ts";
import { listOf } from "../base/words.ts";
import type { Context } from "../deal/context.ts";
import { own, type Role, type Terms, type Value } from "../deal/terms.ts";
import type { Transcript, Turn } from "./turn.ts";

export type WireTerms = Terms | Readonly<Record<Role, Terms>>;

export interface WireTurn extends Omit<Turn, "offer" | "packages"> {
  readonly offer?: WireTerms;
  readonly packages?: readonly WireTerms[];
}

/** A transcript as a file holds it. */
export interface WireTranscript extends Omit<Transcript, "turns" | "outcome"> {
  readonly turns: readonly WireTurn[];
  readonly outcome?: { readonly agreed: boolean; readonly deal: WireTerms | null };
}

/** Terms for a file or for output. Only a division changes. */
export function termsToWire(context: Context, terms: Terms): WireTerms;
export function termsToWire(context: Context, terms: Terms | null): WireTerms | null;
export function termsToWire({ items, roles }: Context, terms: Terms | null): WireTerms | null {
  const [first, second] = roles;
  if (!terms || !items || first === undefined || second === undefined) return terms;
  const rest = Object.entries(terms).flatMap(([item, taken]) => {
    const count = own(items, item);
    return count === undefined ? [] : [[item, count - Number(taken)] as const];
  });
  return { [first]: terms, [second]: Object.fromEntries(rest) };
}

/** Terms from a file. A division may give either share, or both if they add up. */
export function termsFromWire({ items, roles }: Context, wire: Readonly<Record<string, Value | Terms>>): Terms {
  if (isFlat(wire)) return wire;
  if (!items) throw badTerms("a term must be a number or an option; only a division of items is nested by role");
  const terms = new Map<string, Value>();
  for (const [role, share] of Object.entries(wire)) {
    const side = roles.indexOf(role);
    if (typeof share !== "object" || side < 0 || side > 1) {
      throw badTerms(`"${role}" is not the share of ${listOf(roles.slice(0, 2), "or")}`);
    }
    for (const [item, taken] of Object.entries(share)) {
      const count = own(items, item);
      if (typeof taken !== "number") throw badTerms(`the share of ${item} must be a number`);
      const firsts = side === 0 || count === undefined ? taken : count - taken;
      if ((terms.get(item) ?? firsts) !== firsts) throw badTerms(`the shares of ${item} do not add up to ${count}`);
      terms.set(item, firsts);
    }
  }
  return Object.fromEntries(terms);
}

export function toWire(transcript: Transcript): WireTranscript {
  const { context, outcome } = transcript;
  if (!context.items) return transcript;
  const turns = transcript.turns.map((turn) => ({
    ...turn,
    ...(turn.offer && { offer: termsToWire(context, turn.offer) }),
    ...(turn.packages && { packages: turn.packages.map((terms) => termsToWire(context, terms)) }),
  }));
  return {
    ...transcript,
    turns,
    ...(outcome && { outcome: { ...outcome, deal: termsToWire(context, outcome.deal) } }),
  };
}

function isFlat(wire: Readonly<Record<string, Value | Terms>>): wire is Terms {
  return Object.values(wire).every((value) => typeof value !== "object");
}

function badTerms(why: string): InputError {
  return new InputError("bad_transcript", why);
}
