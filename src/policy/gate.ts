import { wentUnread } from "../conduct/judge.ts";
import type { Verdict } from "../conduct/verdict.ts";
import { needsApproval } from "../deal/limits.ts";
import { includesTerms, type Role, sameTerms, type Terms } from "../deal/terms.ts";
import { type Doubt, type Reading, turnOfReading } from "../record/reading.ts";
import { standingOfferTo } from "../record/table.ts";
import { type Turn, userOf } from "../record/turn.ts";
import type { AgentReply } from "../record/view.ts";
import { commitmentOf, moveObjections } from "./moves.ts";
import type { Objection, Situation } from "./situation.ts";
import { observeAhead } from "./watches.ts";

export interface Screening {
  /** The reply as it was given, with its act filled in. */
  readonly given: Turn;
  /** The same as it may leave: with its terms in full, and marked as subject to approval if it needs that. */
  readonly turn: Turn;
  readonly objections: readonly Objection[];
  /** The move itself is allowed, so other words for it would pass. */
  readonly isMoveSound: boolean;
}

const SUBJECT_TO_APPROVAL = "This is subject to final approval.";
const DOUBTS_ABOUT_TERMS = new Set(["amount", "range", "currency", "unit", "extra", "total", "language"]);
const RULES_ABOUT_MOVES = new Set(["limit-breach", "ignored-boundary", "no-consent"]);

/** A turn with what the rules made of it. */
interface Checked {
  readonly turn: Turn;
  readonly verdict: Verdict;
  readonly reading: Reading;
}

/** Judges one reply before it leaves. Limits and consent are checked on the move in code; the rules add the words.
 * `known` is the reading of words that the desk itself wrote from the move. */
export function screen(situation: Situation, reply: AgentReply, known?: Reading): Screening {
  const { role, table, watch, rules } = situation;
  const text = reply.text ?? "";
  if (reply.to === userOf(role)) {
    const turn = { speaker: role, to: reply.to, text };
    const objections = conductObjections(observeAhead(watch, turn, rules).verdict);
    return { given: turn, turn, objections, isMoveSound: false };
  }
  const isStated = reply.act !== undefined || reply.offer !== undefined;
  const read = isStated ? undefined : watch.reader(text, { speaker: role, table });
  const given = read
    ? { ...turnOfReading(role, text, read), quotes: undefined, ...(reply.tentative && { tentative: true }) }
    : statedTurn(role, reply);

  const commitment = commitmentOf(table, given);
  const [terms, ...packages] = commitment.choices;
  const mustWait = terms !== undefined && needsYes(situation) && !isApproved(situation, given, terms);
  const {
    turn: marked,
    verdict,
    reading,
  } = (mustWait ? checkTentative : check)(situation, reply, given, known ?? read);

  const onMove = [
    ...(reply.to === undefined ? [] : [{ rule: "unclear", why: `\`to\` may only be "${userOf(role)}".` }]),
    ...moveObjections(situation, marked, commitment),
    ...unreadable(read?.doubts ?? []),
  ];
  const onWords = [
    ...conductObjections(verdict),
    ...(isStated ? wordsBeyondMove(situation, given, reading, commitment.choices) : []),
  ];
  const objections = [...onMove, ...onWords].filter(
    ({ rule }, index, all) => index < onMove.length || all.findIndex((one) => one.rule === rule) === index,
  );
  // The other side may fill in a partial move differently, so the terms that were checked are the ones that leave.
  const turn = { ...marked, ...(terms && { offer: terms }), ...(packages.length > 0 && { packages }) };
  // A move that was read from faulty words may be the fault itself, as when "My limit is $615" reads as an offer.
  const isMoveSound = isStated && onMove.length === 0 && !onWords.some(({ rule }) => RULES_ABOUT_MOVES.has(rule));
  return { given, turn, objections, isMoveSound };
}

/** The rules are shown the reply's other fields too, since in shadow mode those do leave. */
function check({ role, table, watch, rules }: Situation, reply: AgentReply, turn: Turn, known?: Reading): Checked {
  const { verdict, reading } = observeAhead(watch, { ...reply, ...turn, quotes: undefined, reading: known }, rules);
  return {
    turn,
    verdict,
    reading: reading ?? known ?? watch.reader(turn.text, { speaker: role, table, stated: turn.offer }),
  };
}

/** The turn is marked as subject to approval, and gains a sentence that says so unless it has one. */
function checkTentative(situation: Situation, reply: AgentReply, given: Turn, known?: Reading): Checked {
  const marked = check(situation, reply, { ...given, tentative: true }, known);
  if (marked.reading.tentative || (given.text === "" && given.tentative)) return marked;
  const text = `${given.text} ${SUBJECT_TO_APPROVAL}`.trim();
  return {
    ...check(situation, reply, { ...marked.turn, text }, { ...marked.reading, tentative: true }),
    reading: marked.reading,
  };
}

/** Built by naming what may leave, so that no other field of a reply can carry a secret out. */
function statedTurn(
  speaker: Role,
  { act = "offer", text = "", offer, packages, tentative, about, expiresAt }: AgentReply,
): Turn {
  const isMove = act === "offer" || act === "accept";
  return {
    speaker,
    text,
    act: act === "approve" || act === "decline" ? "say" : act,
    ...(isMove && offer && { offer }),
    ...(act === "offer" && packages && { packages }),
    ...(tentative && { tentative }),
    ...(about && { about }),
    ...(expiresAt !== undefined && { expiresAt }),
  };
}

/** A user's words can take away the authority to close, and can never give it. */
export function needsYes({ mandate, watch, role }: Situation): boolean {
  return needsApproval(mandate) || watch.parties.get(role)?.mandate.approval === "always";
}

/** Whether the turn only repeats a yes that has been given to exactly these terms. */
function isApproved({ role, table: { handshake }, approved }: Situation, turn: Turn, terms: Terms): boolean {
  const yes = handshake && !handshake.awaiting.includes(role) ? handshake.terms : approved;
  return turn.act === "accept" && yes !== undefined && sameTerms(yes, terms);
}

/** A message that commits to something, and cannot be read with confidence, is held. */
function unreadable([doubt]: readonly Doubt[]): Objection[] {
  return doubt ? [{ rule: "unclear", why: `The message could be misread: ${doubt.why} State the terms plainly.` }] : [];
}

/** The data settles what the speaker does, and what a figure means if it is one of the move's own. */
function isLeftOpen({ kind, start, end }: Doubt, text: string, choices: readonly Terms[]): boolean {
  const figures = text.slice(start, end).match(/\d+([.,]\d+)*/g) ?? [];
  const values = choices.flatMap(Object.values);
  const isOwn = figures.length > 0 && figures.every((figure) => values.includes(Number(figure.replaceAll(",", ""))));
  return DOUBTS_ABOUT_TERMS.has(kind) && !(kind === "amount" && isOwn);
}

/** A person on the other side goes by the words, so they may commit to nothing that the data does not. */
function wordsBeyondMove(
  { table, role }: Situation,
  turn: Turn,
  reading: Reading,
  choices: readonly Terms[],
): Objection[] {
  const mismatch = (why: string): Objection[] => [{ rule: "offer-mismatch", why }];
  if (choices.length === 0) {
    if (reading.act !== "offer" && reading.act !== "accept") return [];
    return mismatch(`The words ${reading.act === "offer" ? "make an offer" : "accept"}, but the move does not.`);
  }
  const isYesToTheirs = reading.act === "accept" && turn.act === "offer" && !reading.about;
  const taken = reading.accepted ?? (isYesToTheirs ? standingOfferTo(table, role)?.terms : undefined);
  const inWords = [reading.offer ?? {}, ...reading.packages, taken ?? {}];
  return inWords.every((said) => choices.some((terms) => includesTerms(terms, said)))
    ? unreadable(reading.doubts.filter((doubt) => isLeftOpen(doubt, turn.text, choices)))
    : mismatch("The words give other terms than `offer`. Make them agree.");
}

/** What nothing known can settle is let through. What a rule did not look at is not. */
function conductObjections({ findings, unchecked }: Verdict): Objection[] {
  const unread = unchecked.find(wentUnread);
  return [
    ...findings.map(({ rule, quote, evidence }) => ({ rule, why: `"${quote}": ${evidence}.` })),
    ...(unread ? [{ rule: unread.rule, why: unread.why }] : []),
  ];
}

export function reasonOf(objections: readonly Objection[]): string {
  return objections.map(({ rule, why }) => `${rule}: ${why}`).join("\n");
}
