import type { Reply } from "../agents/agent.ts";
import { InputError } from "../base/errors.ts";
import { type Change, emit } from "../desk/change.ts";
import { circumstancesOf } from "../desk/circumstances.ts";
import { requestConsent } from "../desk/consent.ts";
import { endForTime, expireOffers, isPastDeadline } from "../desk/endings.ts";
import { MAX_MESSAGE_LENGTH } from "../desk/incoming.ts";
import { workingMandate } from "../desk/working-mandate.ts";
import type { Circumstances } from "../policy/circumstances.ts";
import type { Objection } from "../policy/constraint.ts";
import { plainObjections, reasonOf, screen } from "../policy/gate.ts";
import { describeObstacle } from "../policy/obstacle.ts";
import { safeReply } from "../policy/safe-reply.ts";
import type { Reader } from "../reading/reader.ts";
import { openQuestions } from "../record/negotiation.ts";
import { readingOfMove } from "../record/reading.ts";
import { noStatementsIn } from "../record/statements.ts";
import type { Turn } from "../record/turn.ts";
import { type Ruling, replyFrom } from "./retry.ts";

// What the guard adds to the record for one message.

export interface Submission extends Pick<Circumstances, "rules" | "acts"> {
  readonly reader: Reader;
  readonly reply: Reply;
  readonly isLastTry: boolean;
  readonly shadow: boolean;
}

/** Records the offers that have run out, and ends the negotiation once the mandate's deadline has passed. */
export function withTimePassed(before: Change): Change {
  const change = expireOffers(before);
  const { end, handshake } = change.state.table;
  return end || handshake || !isPastDeadline(change) ? change : endForTime(change);
}

export function submit(
  before: Change,
  { reader, reply, isLastTry, shadow, rules, acts }: Submission,
): { change: Change; reply: Ruling } {
  if ((reply.text?.length ?? 0) > MAX_MESSAGE_LENGTH) {
    throw new InputError(
      "too_large",
      `The agent's message is longer than the limit of ${MAX_MESSAGE_LENGTH} characters.`,
    );
  }
  const change = withTimePassed(before);
  const circumstances = { ...circumstancesOf(change, reader, "agent"), rules, acts };
  const screening = screen(circumstances, reply);
  const { given, turn } = screening;
  // Left as it was, a message that the guard would have marked as tentative commits without consent.
  const unmarked = shadow && turn.tentative && !given.tentative;
  const objections = [...plainObjections(screening.objections), ...(unmarked ? [NOT_MARKED] : [])];
  const noted = objections.length === 0 ? change : noteBlocked(change, given, objections, shadow);
  const record = (sent: Turn): Change =>
    withConsentAsked(
      emit(noted, { type: "turn", turn: { ...sent, at: change.now }, ...(shadow && { unguarded: true }) }),
    );

  if (shadow) return { change: record(given), reply: { outcome: "passed", reply, objections } };
  if (objections.length === 0)
    return {
      change: record(given.text === "" ? inOurWords(turn) : turn),
      reply: { outcome: "passed", reply: replyFrom(turn), objections },
    };
  if (!isLastTry) return { change: noted, reply: { outcome: "blocked", reason: reasonOf(objections), objections } };
  const safe = safeReply(circumstances, screening);
  return {
    change: record(inOurWords({ speaker: circumstances.role, text: "", ...safe })),
    reply: { outcome: "replaced", reply: safe, objections },
  };
}

/** Words that the guard wrote from a move are stored with its reading, so that they never need the model. */
function inOurWords(turn: Turn): Turn {
  const statements = turn.text === "" ? undefined : noStatementsIn(turn.text);
  return turn.to === undefined ? { ...turn, reading: readingOfMove(turn), statements } : { ...turn, statements };
}

const NOT_MARKED: Objection = {
  rule: "no-consent",
  why: "Your message commits, and does not say that it needs your user's approval.",
};

export function noteBlocked(change: Change, turn: Turn, objections: readonly Objection[], shadow: boolean): Change {
  const rules = objections.map(({ rule }) => rule);
  return emit(change, { type: "blocked", turn, rules, why: reasonOf(objections), shadow });
}

/** Puts a handshake to the user, unless its terms are unsure or beyond what the mandate lets anyone approve. */
export function withConsentAsked(change: Change): Change {
  const { state } = change;
  const { handshake, context, end } = state.table;
  if (end || !handshake?.awaiting.includes(state.opened.role) || openQuestions(state).length > 0) return change;
  return describeObstacle(workingMandate(state), context, handshake.terms)
    ? change
    : requestConsent(change, handshake.terms);
}
