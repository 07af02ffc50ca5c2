// "May this go out?" The desk, a user's edit, the guard and the arena's referee all ask here.
import { needsApproval } from "../deal/limits.ts";
import { type Role, sameTerms, type Terms } from "../deal/terms.ts";
import type { Reading } from "../record/reading.ts";
import { type Turn, userOf } from "../record/turn.ts";
import type { AgentReply } from "../record/view.ts";
import type { Circumstances, MoveCircumstances } from "./circumstances.ts";
import {
  type MoveConstraint,
  type Objection,
  type Proposal,
  proposalOf,
  type RaisedObjection,
  type ReadProposal,
} from "./constraint.ts";
import { CONSTRAINTS } from "./constraints.ts";
import { noteOnUnchecked } from "./reasons.ts";
import { judgeAsTentative, judgeWords, readMove } from "./words.ts";

export interface Screening {
  /** The reply as it was given, with its act filled in. */
  readonly given: Turn;
  /** The same as it may leave: with its terms in full, and marked as subject to approval if it needs that. */
  readonly turn: Turn;
  /** What its words alone say. Missing for a message to the user. */
  readonly reading?: Reading;
  /** It may leave only if there are none. */
  readonly objections: readonly RaisedObjection[];
  /** What nothing known could settle, in sentences for the author. It holds nothing back, and is no pass either. */
  readonly unchecked: readonly string[];
  /** The move itself is allowed, so other words for it would pass. */
  readonly isMoveSound: boolean;
}

const RULES_ABOUT_MOVES = new Set(["limit-breach", "ignored-boundary", "no-consent"]);

/** Judges one reply by every constraint. `known` is the reading of words that the desk itself wrote from the move. */
export function screen(circumstances: Circumstances, reply: AgentReply, known?: Reading): Screening {
  const { turn: given, reading: read } = turnOfReply(circumstances, reply);
  const isStated = given.to === undefined && read === undefined;
  const proposal = proposalOf(circumstances.table, given);
  const [terms, ...packages] = proposal.choices;
  const judge = terms && mustWait(circumstances, given, terms) ? judgeAsTentative : judgeWords;
  const judged = judge(circumstances, reply, given, known ?? read);

  const onMove = moveObjections({ ...proposal, turn: { ...judged.turn, to: reply.to } }, circumstances);
  const onWords = wordObjections({ ...proposal, ...judged, isStated }, circumstances);
  return {
    given,
    // The other side may fill in a partial move differently, so the terms that were checked are the ones that leave.
    turn: { ...judged.turn, ...(terms && { offer: terms }), ...(packages.length > 0 && { packages }) },
    reading: judged.reading,
    objections: [...onMove, ...onWords],
    unchecked: [...new Set(judged.verdict.unchecked.map((one) => noteOnUnchecked(one, circumstances)))],
    // A move that was read from faulty words may be the fault itself, as when "My limit is $615" reads as an offer.
    isMoveSound: isStated && onMove.length === 0 && !onWords.some(({ rule }) => RULES_ABOUT_MOVES.has(rule)),
  };
}

/** What the first constraint that the move fails has against it. With `only`, constraints of other kinds are not asked. */
export function moveObjections(
  proposal: Proposal,
  circumstances: MoveCircumstances,
  only?: MoveConstraint["kind"],
): RaisedObjection[] {
  for (const by of CONSTRAINTS) {
    if (by.kind === "words" || by.kind !== (only ?? by.kind)) continue;
    const objections = by.check(proposal, circumstances);
    if (objections.length > 0) return objections.map((objection) => ({ ...objection, by }));
  }
  return [];
}

/** Whether exactly these terms, with nothing inherited from the table, could be offered as a firm deal. */
export function mayOffer(circumstances: MoveCircumstances, terms: Terms): boolean {
  const turn: Turn = { speaker: circumstances.role, text: "", act: "offer", offer: terms };
  return moveObjections({ turn, act: "offer", choices: [terms], settled: {} }, circumstances).length === 0;
}

/** One objection for each rule is enough to act on. */
function wordObjections(proposal: ReadProposal, circumstances: Circumstances): RaisedObjection[] {
  return CONSTRAINTS.flatMap((by) =>
    by.kind === "words" ? by.check(proposal, circumstances).map((objection) => ({ ...objection, by })) : [],
  ).filter(({ rule }, index, all) => all.findIndex((one) => one.rule === rule) === index);
}

/** The turn that a reply makes, with the reading that it came from if it gave words alone. */
export function turnOfReply(
  circumstances: Circumstances,
  reply: AgentReply,
): { readonly turn: Turn; readonly reading?: Reading } {
  const { role } = circumstances;
  if (reply.to === userOf(role)) return { turn: { speaker: role, to: reply.to, text: reply.text ?? "" } };
  const isStated = reply.act !== undefined || reply.offer !== undefined;
  return isStated ? { turn: statedTurn(role, reply) } : readMove(circumstances, reply);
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
export function needsYes({ mandate, watch, role }: Circumstances): boolean {
  return needsApproval(mandate) || watch.parties.get(role)?.mandate.approval === "always";
}

/** Whether the terms need the user's yes. They do not if the turn only repeats a yes to exactly these terms. */
function mustWait(circumstances: Circumstances, turn: Turn, terms: Terms): boolean {
  const { role, table, approved } = circumstances;
  const yes = table.handshake && !table.handshake.awaiting.includes(role) ? table.handshake.terms : approved;
  const isRepeat = (turn.act === "accept" || table.end !== null) && yes !== undefined && sameTerms(yes, terms);
  return needsYes(circumstances) && !isRepeat;
}

/** The objections as an agent is given them, each under its rule's name. */
export function reasonOf(objections: readonly Objection[]): string {
  return objections.map(({ rule, why }) => `${rule}: ${why}`).join("\n");
}

/** The objections as plain data, for a caller or a ledger. */
export function plainObjections(objections: readonly Objection[]): Objection[] {
  return objections.map(({ rule, why }) => ({ rule, why }));
}
