import type { Role, Terms } from "../deal/terms.ts";
import { allInTotal, knownTotal } from "../deal/worth.ts";
import { type Chain, extend, findLatest, toArray } from "../record/chain.ts";
import type { ExtraTerm, ReadingNotes } from "../record/events.ts";
import type { Reason } from "../record/move.ts";
import { mandateOf, type Negotiation, waitingConsent } from "../record/negotiation.ts";
import { withQuotesTo } from "../record/quoted-mandate.ts";
import {
  choicesOf,
  dealOf,
  hasSaidYes,
  idOfOffer,
  latestOfferBy,
  latestOfferTo,
  type Offer,
  type PublicTurn,
  type TermState,
  termStates,
  termsNamedBy,
} from "../record/table.ts";
import type { PublicAct, Unread } from "../record/turn.ts";
import { type ConsentCard, consentCardOf } from "./consent-card.ts";
import { describeCostChange } from "./cost-change.ts";
import { undoInWords, unreadOf } from "./history.ts";
import { isTheirTotalInDoubt, type Question, questionsOf, type SentQuestion, sentQuestionOf } from "./questions.ts";
import { counterpartNameOf, summaryOf, titleOf } from "./summary.ts";
import { carriedTerms } from "./unconfirmed.ts";
import { workingMandate } from "./working-mandate.ts";
import { earlierQuotes, extrasOf, type Worksheet, worksheetOf } from "./worksheet.ts";

/** The draft. When there is nothing to send, its act is `say` and its text is empty. */
export interface DraftedMove {
  readonly act: PublicAct;
  readonly offer: Terms | null;
  readonly packages?: readonly Terms[];
  readonly tentative: boolean;
  readonly text: string;
  /** Why, in money. For the user only. */
  readonly explanation: string;
  readonly reason?: Reason;
  /** What could not be checked in the user's own wording, if anything. */
  readonly unchecked?: readonly string[];
}

/** How their latest message was read. */
export interface Understanding extends Pick<ReadingNotes, "spans" | "questions"> {
  readonly text: string;
  readonly act: PublicAct;
  /** Terms that a move sent as data did not name, which it takes from our offer. */
  readonly carried: Terms;
  /** The same questions, each with its likely answers. */
  readonly doubts: readonly Question[];
  /** The likeliest lines of a message that a doubt has kept off the table. Null otherwise. */
  readonly guess: Worksheet | null;
  /** Who read it. Null for a message that an earlier release recorded. */
  readonly reader: string | null;
  /** What it changes in all-in money. */
  readonly change: string | null;
}

export interface PricedTerms extends Worksheet {
  readonly terms: Terms;
  /** The worksheet's total, with the mandate's own `fees`. Null while it cannot be known. */
  readonly allIn: number | null;
  /** The part of it that is known. */
  readonly atLeast: number | null;
}

export interface PricedOffer extends PricedTerms {
  readonly id: string;
  /** Every option, this one first, when there are several. */
  readonly options: readonly PricedTerms[];
  readonly state: Offer["state"];
  readonly expiresAt: string | null;
}

/** Where a negotiation stands. Every field comes from the record, and all of it is for the user's side only. */
export interface Status {
  readonly id: string;
  readonly title: string;
  readonly role: Role;
  readonly counterpart: string;
  readonly currency: string | null;
  readonly group: string | null;
  readonly practice: boolean;
  readonly status: "open" | "needs-consent" | "agreed" | "ended";
  /** The state in a sentence or two. */
  readonly summary: string;
  readonly deal: Terms | null;
  /** The terms that their latest message offered, as they were understood. */
  readonly read: Terms | null;
  readonly understood: Understanding | null;
  readonly move: DraftedMove;
  /** The same as `move.text`. */
  readonly text: string;
  readonly consent: ConsentCard | null;
  readonly ours: PricedOffer | null;
  readonly theirs: PricedOffer | null;
  readonly terms: readonly TermState[];
  readonly extras: readonly ExtraTerm[];
  /** Set while it is not known whether a draft went out before they wrote. */
  readonly wasSent: SentQuestion | null;
  /** What came with their messages and was not read, with the number of each message. */
  readonly unread: readonly (Unread & { readonly message: number })[];
  /** The user's own wording, where another draft has had to replace it. */
  readonly ownWords: string | null;
  /** What an undo would take back, in words. Null if nothing. */
  readonly undo: string | null;
  /** Public turns so far, and events in the ledger. */
  readonly turns: number;
  readonly sequence: number;
  /** Notes on this request, such as a model that could not be reached. */
  readonly warnings: readonly string[];
  /** The record fails its check, so nothing here can be trusted. `warnings` says why. */
  readonly damaged?: boolean;
}

const NOTHING_TO_SEND: DraftedMove = { act: "say", offer: null, tentative: false, text: "", explanation: "" };

export function statusOf(
  state: Negotiation,
  siblings: readonly Negotiation[],
  now: string,
  warnings: readonly string[] = [],
): Status {
  const { table, opened } = state;
  const theirTurn = findLatest(table.turns, (turn) => turn.speaker !== opened.role);
  const move = draftedMove(state);
  return {
    id: opened.id,
    title: titleOf(state),
    role: opened.role,
    counterpart: counterpartNameOf(state),
    currency: table.context.currency ?? null,
    group: opened.group ?? null,
    practice: opened.practice === true,
    status: stageOf(state),
    summary: summaryOf(state),
    deal: dealOf(table),
    read: theirTurn?.act === "offer" ? (theirTurn.stated ?? theirTurn.offer ?? null) : null,
    understood: understandingOf(state),
    move,
    text: move.text,
    consent: consentCardOf(state, siblings, now),
    ours: pricedOffer(state, latestOfferBy(table, opened.role)),
    theirs: pricedOffer(state, theirPosition(state)),
    terms: termStates(table),
    extras: extrasOf(state),
    wasSent: sentQuestionOf(state),
    unread: unreadOf(state),
    ownWords: state.ownWords,
    undo: undoInWords(state),
    turns: table.turnCount,
    sequence: state.sequence,
    warnings,
  };
}

export function stageOf(state: Negotiation): Status["status"] {
  if (state.table.end) return dealOf(state.table) ? "agreed" : "ended";
  return waitingConsent(state) ? "needs-consent" : "open";
}

function draftedMove({ draft }: Negotiation): DraftedMove {
  if (!draft) return NOTHING_TO_SEND;
  const { act, offer, packages, tentative, text } = draft.turn;
  return {
    act: act === "approve" || act === "decline" || act === undefined ? "say" : act,
    offer: offer ?? null,
    ...(packages && { packages }),
    tentative: tentative === true,
    text,
    explanation: draft.explanation ?? "",
    ...(draft.reason && { reason: draft.reason }),
    ...(draft.unchecked && { unchecked: draft.unchecked }),
  };
}

/** Their latest offer. Once they have said yes to ours, its terms are the ones that they agreed to. */
function theirPosition({ table, opened }: Negotiation): Offer | undefined {
  const offer = latestOfferTo(table, opened.role);
  if (!offer || !table.handshake || !hasSaidYes(table, offer.by)) return offer;
  return { ...offer, terms: table.handshake.terms, packages: undefined };
}

function pricedOffer(state: Negotiation, offer: Offer | undefined): PricedOffer | null {
  if (!offer) return null;
  const mandate = workingMandate(state);
  const isInDoubt = offer.by !== state.opened.role && isTheirTotalInDoubt(state);
  const priced = (terms: Terms): PricedTerms => ({
    terms,
    ...worksheetOf(state, terms),
    allIn: allInTotal(mandate, terms),
    atLeast: knownTotal(mandate, terms),
    ...(isInDoubt && { total: null, allIn: null, atLeast: null }),
  });
  const options = offer.packages ? choicesOf(offer).map(priced) : [];
  return {
    id: idOfOffer(offer),
    ...(options[0] ?? priced(offer.terms)),
    options,
    state: offer.state,
    expiresAt: offer.expiresAt ?? null,
  };
}

function understandingOf(state: Negotiation): Understanding | null {
  const { table, opened, notes } = state;
  const theirTurns = toArray(table.turns).filter((turn) => turn.speaker !== opened.role);
  const latest = theirTurns.pop();
  if (!latest) return null;
  const offer = latest.act === "offer" ? latest.offer : undefined;
  const previous = theirTurns.findLast((turn) => turn.offer !== undefined)?.offer;
  const quotes = latest.reading?.quotes ? { [latest.speaker]: earlierQuotes(state) ?? [] } : table.quotes;
  const mandateBefore = withQuotesTo(mandateOf(state), { ...table, quotes }, opened.role);
  const doubts = questionsOf(state);
  const carriedNames = carriedTerms(table, opened.role);
  const carried = Object.fromEntries(Object.entries(offer ?? {}).filter(([name]) => carriedNames.includes(name)));
  // A term that they left unsaid is no move of theirs, in either direction.
  const earlier = theirTurns.reduce<Chain<PublicTurn>>(extend, null);
  const before = previous && { ...previous, ...termsNamedBy(earlier, latest.speaker), ...carried };
  return {
    text: latest.text,
    act: latest.act,
    spans: notes?.spans ?? [],
    questions: doubts.map(({ question }) => question),
    doubts,
    guess:
      latest.reading?.quotes && findLatest(state.turns, ({ speaker }) => speaker === latest.speaker)?.unclear
        ? { ...worksheetOf(state, latest.reading.offer ?? {}), total: null }
        : null,
    reader: latest.reading?.reader ?? null,
    carried,
    change: offer
      ? describeCostChange(
          withQuotesTo(mandateOf(state), table, opened.role),
          table.context,
          before,
          offer,
          mandateBefore,
        )
      : null,
  };
}
