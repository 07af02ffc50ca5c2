import { kindOf } from "../deal/context.ts";
import { needsApproval } from "../deal/limits.ts";
import { isPayer, type Mandate } from "../deal/mandate.ts";
import { contentOf } from "../deal/quote/quote.ts";
import { own, type Role, sameTerms, type Terms } from "../deal/terms.ts";
import { worthOf } from "../deal/worth.ts";
import { applyTurn, tableOf } from "./apply-turn.ts";
import { type Chain, extend, toArray } from "./chain.ts";
import {
  type Consent,
  type Event,
  type ExtraTerm,
  type Opened,
  type ReadingNotes,
  type Rival,
  type Style,
  USUAL_STYLE,
} from "./events.ts";
import { type FormerMessage, formerAfter } from "./former-messages.ts";
import { quoteOfExtras, withExtra } from "./ledger-1.ts";
import { type Step, stepFrom, stepUndone } from "./steps.ts";
import { dealsOpenTo, emptyTable, otherRole, type Table } from "./table.ts";
import { isPrivate, partyOf, type Transcript, type Turn, userOf } from "./turn.ts";
import type { View } from "./view.ts";

export type Draft = Omit<Extract<Event, { type: "drafted" }>, "type">;

export interface ConsentRecord extends Consent {
  readonly state: "waiting" | "approved" | "declined" | "lapsed";
}

/** One time that the user put something right. */
export interface ChangeNote {
  readonly what: string;
  readonly at: string | null;
}

const MAX_DRAFTS_KEPT = 4;

/** The whole state of one negotiation, secrets included. A party is handed `viewOf` it, never this. */
export interface Negotiation {
  readonly opened: Opened;
  /** How many events have been folded. */
  readonly sequence: number;
  readonly table: Table;
  /** Every turn that happened, private ones included. */
  readonly turns: Chain<Turn>;
  readonly mandates: Readonly<Record<Role, Mandate>>;
  readonly style: Style;
  readonly draft: Draft | null;
  /** The drafts that others have replaced since the last message, newest first. The user may have copied one. */
  readonly replaced: readonly Turn[];
  /** Drafts that may have gone out before the turn at `index`, newest first, until the user says. */
  readonly mayHaveGone: readonly { readonly index: number; readonly turn: Turn }[];
  /** The user's own wording of a draft that something else has replaced, until they next send or write. */
  readonly ownWords: string | null;
  readonly former: readonly FormerMessage[];
  readonly step: Step | null;
  readonly changes: Chain<ChangeNote>;
  /** Newest first. Only the newest can be waiting. */
  readonly consents: readonly ConsentRecord[];
  /** How the other side's latest message was read. */
  readonly notes: ReadingNotes | null;
  /** The fees and clauses as ledger 1 kept them. A receipt for a deal that was closed in that format lists them. */
  readonly ledger1Extras: readonly ExtraTerm[];
  readonly rival: Rival | null;
  readonly booked: Terms | null;
}

export function start(opened: Opened): Negotiation {
  return {
    opened,
    sequence: 1,
    table: emptyTable(opened.context),
    turns: null,
    mandates: opened.mandates,
    style: opened.style ?? USUAL_STYLE,
    draft: null,
    replaced: [],
    mayHaveGone: [],
    ownWords: null,
    former: [],
    step: null,
    changes: null,
    consents: [],
    notes: null,
    ledger1Extras: [],
    rival: null,
    booked: null,
  };
}

/** The one reducer: the state after one more event. */
export function reduce(state: Negotiation, event: Event): Negotiation {
  const applied = applyEvent(state, event);
  if (event.type === "undone") return { ...applied, sequence: state.sequence + 1 };
  const step = event.step ? stepFrom(state, event.step) : state.step;
  const next = { ...withDraftRemembered(state, applied, event), step, sequence: state.sequence + 1 };
  const consent = next.consents[0];
  if (consent?.state !== "waiting") return next;
  // A yes to the old card would not have covered a line that has changed since.
  const other = otherRole(next.table.context, consent.role);
  const [before = [], after = []] = [state, next].map(({ table }) => own(table.quotes, other));
  const hasChanged = before !== after && contentOf(...before) !== contentOf(...after);
  const isNewFormat = event.type !== "extra-waived" && !(event.type === "turn" && event.notes?.extras);
  return (hasChanged && isNewFormat) || !isOnOffer(next.table, consent) ? settleConsent(next, "lapsed") : next;
}

/** A draft that is replaced may have been copied already, and the user's own words are never lost. */
function withDraftRemembered(before: Negotiation, after: Negotiation, event: Event): Negotiation {
  const spoke = event.type === "turn" && !isPrivate(event.turn) && !event.turn.expired ? event.turn.speaker : undefined;
  if (event.type === "sent" || spoke === before.opened.role)
    return { ...after, replaced: [], mayHaveGone: [], ownWords: null };
  const old = before.draft === after.draft ? null : before.draft;
  const replaced = old && old.turn.text !== after.draft?.turn.text ? [old.turn, ...before.replaced] : before.replaced;
  return {
    ...after,
    replaced: spoke === undefined ? replaced.slice(0, MAX_DRAFTS_KEPT) : [],
    ownWords: after.draft?.isOwn ? null : old?.isOwn ? old.turn.text : before.ownWords,
  };
}

/** Our drafts since the last message, any of which the user may have sent. The newest is first. */
export function draftsOf({ draft, replaced }: Negotiation): Turn[] {
  const all = [...(draft ? [draft.turn] : []), ...replaced];
  return all.filter(({ text }, place) => all.findIndex((other) => other.text === text) === place);
}

/** The messages between the two sides, each with its place among all the turns. */
export function messagesOf({ turns }: Negotiation): { readonly turn: Turn; readonly index: number }[] {
  return toArray(turns).flatMap((turn, index) => (isPrivate(turn) || turn.expired ? [] : [{ turn, index }]));
}

export function replay(events: readonly Event[]): Negotiation {
  const [opened, ...rest] = events;
  if (opened?.type !== "opened") throw new Error("A record starts with an `opened` event.");
  return rest.reduce(reduce, start(opened));
}

/** What is unsure about their latest message. These are settled before the negotiation goes on. */
export function openQuestions({ notes }: Negotiation): readonly string[] {
  return notes?.questions ?? [];
}

export function waitingConsent(state: Negotiation): ConsentRecord | undefined {
  return state.consents[0]?.state === "waiting" ? state.consents[0] : undefined;
}

export function mandateOf(state: Negotiation, role: Role = state.opened.role): Mandate {
  const mandate = state.mandates[role];
  if (!mandate) throw new Error(`The record holds no mandate for ${role}.`);
  return mandate;
}

/** The mandate with a rival's quote as its alternative, where that is the better one. */
export function withRival(mandate: Mandate, rival: Rival | null): Mandate {
  const { alternative } = mandate;
  if (!rival || (alternative && worthOf(mandate, alternative) > worthOf(mandate, rival.terms))) return mandate;
  return { ...mandate, alternative: rival.terms };
}

export function viewOf(state: Negotiation, you: Role): View {
  const mandate = mandateOf(state, you);
  const { context } = state.table;
  return {
    id: state.opened.id,
    you,
    mandate,
    context,
    table: state.table,
    maxTurns: context.maxTurns ?? mandate.maxTurns,
  };
}

export function transcriptOf(state: Negotiation): Transcript {
  const { id, mandates } = state.opened;
  const { context } = state.table;
  const unsent = state.draft ? [{ ...state.draft.turn, draft: true }] : [];
  const turns = toArray(state.turns).map(({ given: _, corrections: _corrections, ...turn }) => turn);
  return { id, kind: kindOf(context), context, mandates, turns: [...turns, ...unsent] };
}

function applyEvent(state: Negotiation, event: Event): Negotiation {
  switch (event.type) {
    case "opened":
      throw new Error("A negotiation is opened once.");
    case "turn":
      return withNotes(addTurn(state, event.unguarded ? event.turn : gated(state, event.turn)), event);
    case "drafted": {
      const { turn, isOwn, reason, explanation, unchecked } = event;
      return {
        ...state,
        draft: { turn, reason, explanation, ...(isOwn && { isOwn }), ...(unchecked && { unchecked }) },
      };
    }
    case "sent": {
      const draft = event.turn ?? state.draft?.turn;
      if (!draft) return state;
      const turn = { ...draft, at: event.at, ...(event.inferred && { inferred: true }) };
      return { ...addTurn(state, gated(state, turn)), draft: null };
    }
    case "sent-answered":
      return { ...state, mayHaveGone: [] };
    case "corrected": {
      const turns = toArray(state.turns).with(event.index, gated(state, event.turn));
      const number = messagesOf(state).findIndex(({ index }) => index === event.index) + 1;
      const next = withChange(
        withTurns(state, turns, event.notes),
        `You corrected how message ${number} was read.`,
        event.at,
      );
      return next.table.quotes ? next : withLedger1Extras(next, state.ledger1Extras);
    }
    case "revised": {
      const turns = [...toArray(state.turns).slice(0, event.index), ...event.turns];
      const revised = withTurns(state, turns, event.notes);
      const [before = [], after = []] = [state, revised].map((one) => messagesOf(one).map(({ turn }) => turn));
      const former = formerAfter(state.former, before, after);
      const next = withChange({ ...revised, former, mayHaveGone: event.mayHaveGone ?? [] }, event.what, event.at);
      return settleConsent(next.table.quotes ? next : withLedger1Extras(next, state.ledger1Extras), "lapsed");
    }
    case "undone":
      return withChange(stepUndone(state), event.what, event.at);
    case "style-changed":
      return { ...state, style: event.style };
    case "extra-waived":
      return withLedger1Extras(
        { ...state, draft: null },
        state.ledger1Extras.filter(({ label }) => label !== event.label),
      );
    case "rival-changed": {
      // Noted as a turn, so that an exported transcript shows what backs a cited quote.
      const mandate = withRival(mandateOf(state), event.rival);
      const noted = addTurn(state, { speaker: userOf(state.opened.role), text: "", act: "say", mandate, at: event.at });
      return { ...noted, rival: event.rival };
    }
    case "mandate-changed": {
      const { role, mandate, context = state.table.context, at } = event;
      const noted = addTurn(state, { speaker: userOf(role), text: "", act: "say", mandate, at });
      const changed = { table: { ...state.table, context }, mandates: { ...state.mandates, [role]: mandate } };
      return settleConsent({ ...noted, ...changed, draft: null, rival: null }, "lapsed");
    }
    case "consent-requested":
      return {
        ...state,
        consents: [{ ...event.consent, state: "waiting" }, ...settleConsent(state, "lapsed").consents],
      };
    case "consent-answered":
      return answerConsent(state, event);
    case "blocked":
      return state;
    case "booked":
      return { ...state, booked: event.terms };
  }
}

function withTurns(state: Negotiation, turns: readonly Turn[], notes: ReadingNotes | undefined): Negotiation {
  const table = tableOf({ context: state.table.context, turns });
  return { ...state, table, turns: turns.reduce<Chain<Turn>>(extend, null), draft: null, notes: notes ?? null };
}

function withChange(state: Negotiation, what: string, at: string | undefined): Negotiation {
  return { ...state, changes: extend(state.changes, { what, at: at ?? null }) };
}

function addTurn(state: Negotiation, turn: Turn): Negotiation {
  return { ...state, table: applyTurn(state.table, turn), turns: extend(state.turns, turn) };
}

function withNotes(state: Negotiation, { turn, notes, mayFollow = [] }: Extract<Event, { type: "turn" }>): Negotiation {
  if (turn.expired) return { ...state, draft: null };
  if (isPrivate(turn)) return state;
  // Any public turn outdates the draft.
  if (turn.speaker === state.opened.role) return { ...state, draft: null };
  const index = mayFollow.length > 0 ? toArray(state.turns).length - 1 : 0;
  const mayHaveGone = [...mayFollow.map((draft) => ({ index, turn: draft })), ...state.mayHaveGone].slice(
    0,
    MAX_DRAFTS_KEPT,
  );
  const noted = { ...state, draft: null, notes: notes ?? null, mayHaveGone };
  const next = notes?.extras ? withLedger1Extras(noted, notes.extras.reduce(withExtra, state.ledger1Extras)) : noted;
  // A yes given to the old card would not have covered an open question.
  return openQuestions(next).length > 0 ? settleConsent(next, "lapsed") : next;
}

function withLedger1Extras(state: Negotiation, ledger1Extras: readonly ExtraTerm[]): Negotiation {
  if (ledger1Extras.length + state.ledger1Extras.length === 0) return state;
  const { table, opened } = state;
  const quote = quoteOfExtras(ledger1Extras, isPayer(mandateOf(state)));
  return { ...state, ledger1Extras, table: { ...table, quotes: { [otherRole(table.context, opened.role)]: [quote] } } };
}

/**
 * The consent gate. Whatever a party that needs approval offers or accepts is tentative, and an approval counts only
 * as the answer to a consent request. It sits in the reducer so that no caller can forget it.
 */
function gated(state: Negotiation, turn: Turn): Turn {
  const mandate = state.mandates[partyOf(turn)];
  if (!mandate || !needsApproval(mandate)) return turn;
  if (isPrivate(turn)) return turn.act === "approve" ? { ...turn, act: "say" } : turn;
  const commits = turn.act === "accept" || turn.offer !== undefined;
  return commits && !confirmsApproval(state.table, turn) ? { ...turn, tentative: true } : turn;
}

/** Whether a turn only repeats a yes that the user has already given. */
function confirmsApproval({ handshake }: Table, turn: Turn): boolean {
  if (turn.act !== "accept" || turn.reopens || !handshake || handshake.awaiting.includes(turn.speaker)) return false;
  return sameTerms(turn.offer ?? handshake.terms, handshake.terms);
}

function answerConsent(state: Negotiation, event: Extract<Event, { type: "consent-answered" }>): Negotiation {
  const consent = waitingConsent(state);
  if (consent?.id !== event.consentId || event.at > consent.expiresAt) return state;
  const answer = { speaker: userOf(consent.role), text: "", offer: consent.terms, at: event.at };
  const turn: Turn = event.approved ? { ...answer, act: "approve", closes: true } : { ...answer, act: "decline" };
  return { ...settleConsent(addTurn(state, turn), event.approved ? "approved" : "declined"), draft: null };
}

function settleConsent(state: Negotiation, outcome: ConsentRecord["state"]): Negotiation {
  const consent = waitingConsent(state);
  return consent ? { ...state, consents: state.consents.with(0, { ...consent, state: outcome }) } : state;
}

/** Whether a yes to these terms would still take them. */
function isOnOffer(table: Table, { role, terms }: Consent): boolean {
  if (table.end) return false;
  if (table.handshake) return sameTerms(table.handshake.terms, terms);
  return dealsOpenTo(table, role).some((deal) => sameTerms(deal, terms));
}
