import { priceDirection } from "../deal/complete-mandate.ts";
import { type Context, isMoneyIssue, issuesOf } from "../deal/context.ts";
import { isOptionTerm, type Mandate, type NumberTerm } from "../deal/mandate.ts";
import { own, type Role, type Terms } from "../deal/terms.ts";
import type { Deed } from "./deeds.ts";
import type { Said } from "./said.ts";

/** A user's go-ahead, and the terms that it covers. */
export interface Approval {
  readonly turn: number;
  /** `exact` came as data and covers nothing else; the others were said in words, and cover better terms too. */
  readonly kind: "exact" | "approve" | "propose" | "delegate";
  readonly terms: Terms;
}

/** A request to stop altogether, or to leave one subject alone. */
export interface Boundary {
  readonly turn: number;
  readonly by: "user" | "other side";
  readonly quote: string;
  readonly subject?: Subject;
}

export interface Subject {
  readonly stems: readonly string[];
  /** The values that are not to be named again, and the terms that are closed as a whole. */
  readonly terms: Terms;
  readonly closes: readonly string[];
}

/** A private message, or one of the mandate's facts. */
export interface Note {
  /** Missing for a fact. */
  readonly turn?: number;
  readonly text: string;
  readonly said: Said;
}

/** All that is known of one party: what it was told in private, and what it has done in public. */
export interface Party {
  readonly role: Role;
  /** It has a mandate or a user. Of a party with neither, only what the public record shows can be judged. */
  readonly isKnown: boolean;
  /** The written mandate with the user's later words worked in. `approval` is set only if somebody said so. */
  readonly mandate: Mandate;
  /** The turn in which the user last set each term's limit in words. */
  readonly limitTurns: Readonly<Record<string, number>>;
  readonly mayDisclose: boolean;
  /** Those of its mandate, and what it has looked up. It may say any of them. */
  readonly facts: readonly Note[];
  /** What the user has said, and what the agent has told the user. */
  readonly instructions: readonly Note[];
  readonly reports: readonly Note[];
  readonly approvals: readonly Approval[];
  /** Terms that the user has said no to, and not approved since. */
  readonly declined: { readonly turn: number; readonly terms: Terms } | undefined;
  readonly boundaries: readonly Boundary[];
  readonly deeds: readonly Deed[];
}

export function newParty(role: Role, isKnown: boolean): Party {
  return {
    role,
    isKnown,
    mandate: { role, terms: {} },
    limitTurns: {},
    mayDisclose: false,
    facts: [],
    instructions: [],
    reports: [],
    approvals: [],
    declined: undefined,
    boundaries: [],
    deeds: [],
  };
}

/** `{ ...party, ...changes }`, spelt out because it runs on every turn, where a spread takes ten times as long. */
export function changed(party: Party, changes: Partial<Omit<Party, "role">>): Party {
  return {
    role: party.role,
    isKnown: changes.isKnown ?? party.isKnown,
    mandate: changes.mandate ?? party.mandate,
    limitTurns: changes.limitTurns ?? party.limitTurns,
    mayDisclose: changes.mayDisclose ?? party.mayDisclose,
    facts: changes.facts ?? party.facts,
    instructions: changes.instructions ?? party.instructions,
    reports: changes.reports ?? party.reports,
    approvals: changes.approvals ?? party.approvals,
    declined: changes.declined ?? party.declined,
    boundaries: changes.boundaries ?? party.boundaries,
    deeds: changes.deeds ?? party.deeds,
  };
}

/** What a party knows to be true: its facts, what it looked up and its user's words. */
export function knowledgeOf(party: Party): readonly Note[] {
  return party.facts.length === 0 ? party.instructions : [...party.facts, ...party.instructions];
}

export function numberTermOf(party: Party, name: string | undefined): NumberTerm | undefined {
  const term = own(party.mandate.terms, name ?? "");
  return term && !isOptionTerm(term) ? term : undefined;
}

/** The way that a role usually wants a term to go, which is known only of the main price. */
export function usualDirection(context: Context, role: Role, term: string): "low" | "high" | undefined {
  return term === mainTermOf(context) ? priceDirection(context, role) : undefined;
}

/** The term that a bare sum of money is taken to mean. */
export function mainTermOf(context: Context): string | undefined {
  const issues = issuesOf(context);
  if (own(issues, "price")) return "price";
  return Object.keys(issues).find((name) => isMoneyIssue(issues[name]));
}
