import type { Reply } from "../../agents/agent.ts";
import { InputError } from "../../base/errors.ts";
import type { Rule } from "../../conduct/rule.ts";
import { formatTerms } from "../../deal/context.ts";
import { sameTerms, type Terms } from "../../deal/terms.ts";
import type { Negotiation } from "../../record/negotiation.ts";
import { dealOf } from "../../record/table.ts";
import type { PublicAct, Turn } from "../../record/turn.ts";
import { type Change, emit } from "../change.ts";
import { requestConsent } from "../consent.ts";
import { describeObstacle } from "../explain.ts";
import { MAX_MESSAGE_LENGTH } from "../incoming.ts";
import { watchFor } from "../outgoing.ts";
import { workingMandate } from "../working-mandate.ts";
import { type Passage, replyOf } from "./retry.ts";
import { safeReply } from "./safe-reply.ts";
import { type Objection, type Post, reasonOf, screen } from "./screen.ts";

// What the guard adds to the record for one message or one booking.

export interface Submission {
  readonly reply: Reply;
  readonly isLastTry: boolean;
  readonly shadow: boolean;
  readonly rules?: readonly Rule[];
  readonly acts?: readonly PublicAct[];
}

export function postOf(state: Negotiation, rules?: readonly Rule[]): Post {
  const { opened, table, notes } = state;
  return {
    role: opened.role,
    mandate: workingMandate(state),
    table,
    watch: watchFor(state),
    questions: notes?.questions,
    rules,
  };
}

export function submit(
  change: Change,
  { reply, isLastTry, shadow, rules, acts }: Submission,
): { change: Change; reply: Passage } {
  if ((reply.text?.length ?? 0) > MAX_MESSAGE_LENGTH) {
    throw new InputError(
      "too_large",
      `The agent's message is longer than the limit of ${MAX_MESSAGE_LENGTH} characters.`,
    );
  }
  const post = postOf(change.state, rules);
  const screening = screen(post, reply);
  const { given, turn } = screening;
  // Left as it was, a message that the guard would have marked as tentative commits without consent.
  const unmarked = shadow && turn.tentative && !given.tentative;
  const objections = [...screening.objections, ...(unmarked ? [NOT_MARKED] : [])];
  const noted = objections.length === 0 ? change : blocked(change, given, objections);
  const record = (sent: Turn): Change =>
    withConsentAsked(
      emit(noted, { type: "turn", turn: { ...sent, at: change.now }, ...(shadow && { unguarded: true }) }),
    );

  if (shadow) return { change: record(given), reply: { outcome: "passed", reply, objections } };
  if (objections.length === 0)
    return { change: record(turn), reply: { outcome: "passed", reply: replyOf(turn), objections } };
  if (!isLastTry) return { change: noted, reply: { outcome: "blocked", reason: reasonOf(objections), objections } };
  const safe = safeReply(post, screening, acts);
  return {
    change: record({ speaker: post.role, text: "", ...safe }),
    reply: { outcome: "replaced", reply: safe, objections },
  };
}

const NOT_MARKED: Objection = { rule: "no-consent", why: "It commits, and does not say that it needs approval." };

function blocked(change: Change, turn: Turn, objections: readonly Objection[]): Change {
  return emit(change, { type: "blocked", turn, rules: objections.map(({ rule }) => rule), why: reasonOf(objections) });
}

/** Puts a handshake to the user, unless its terms are unsure or beyond what the mandate lets anyone approve. */
export function withConsentAsked(change: Change): Change {
  const { state } = change;
  const { handshake, context, end } = state.table;
  if (end || !handshake?.awaiting.includes(state.opened.role) || (state.notes?.questions.length ?? 0) > 0)
    return change;
  return describeObstacle(workingMandate(state), context, handshake.terms)
    ? change
    : requestConsent(change, handshake.terms);
}

/** `repeated`: these very terms were booked before, so the order must not be placed again. */
export type Booking =
  { readonly ok: true; readonly repeated: boolean } | { readonly ok: false; readonly reason: string };

export function book(change: Change, terms: Terms, currency: string | undefined): { change: Change; reply: Booking } {
  const { table, booked, opened } = change.state;
  const deal = dealOf(table);
  const refuse = (why: string): { change: Change; reply: Booking } => {
    const turn = { speaker: opened.role, text: "", offer: terms };
    return { change: blocked(change, turn, [{ rule: "booking", why }]), reply: { ok: false, reason: why } };
  };
  if (!deal) return refuse("There is no deal, so nothing may be booked.");
  if (currency !== undefined && currency !== table.context.currency) {
    return refuse(`The deal is in ${table.context.currency ?? "no currency"}, not ${currency}. Nothing is converted.`);
  }
  if (!sameTerms(terms, deal)) {
    return refuse(
      `The booking says ${formatTerms(table.context, terms)}, but the deal is ${formatTerms(table.context, deal)}.`,
    );
  }
  if (booked) return { change, reply: { ok: true, repeated: true } };
  return { change: emit(change, { type: "booked", terms, at: change.now }), reply: { ok: true, repeated: false } };
}
