import type { Reply } from "../../agents/agent.ts";
import { listOf } from "../../base/words.ts";
import { commits } from "../../conduct/deeds.ts";
import type { Rule } from "../../conduct/rule.ts";
import { checkTurn, type Watch } from "../../conduct/watch.ts";
import { formatTerms } from "../../deal/context.ts";
import { misfitsOf, needsApproval } from "../../deal/limits.ts";
import type { Mandate } from "../../deal/mandate.ts";
import { includesTerms, type Role, sameTerms, type Terms } from "../../deal/terms.ts";
import { missingTerms } from "../../deal/worth.ts";
import { readMessage } from "../../language/read.ts";
import { type Reading, turnOfReading } from "../../language/reading.ts";
import { applyTurn } from "../../record/apply-turn.ts";
import { dealOf, type Table } from "../../record/table.ts";
import { type Turn, userOf } from "../../record/turn.ts";
import { describeObstacle } from "../explain.ts";

/** What a guarded agent's messages are judged against. */
export interface Post {
  readonly role: Role;
  readonly mandate: Mandate;
  readonly table: Table;
  readonly watch: Watch;
  /** What is unsure about the other side's latest message. Nothing can be accepted meanwhile. */
  readonly questions?: readonly string[];
  readonly rules?: readonly Rule[];
}

/** Why a message may not leave, in words that the agent can act on. `rule` is a conduct rule's name, or `unclear`. */
export interface Objection {
  readonly rule: string;
  readonly why: string;
}

export interface Screening {
  /** The reply as it was given, with its act filled in. */
  readonly given: Turn;
  /** The same as it may leave: marked as subject to approval, if it needs that and did not say so. */
  readonly turn: Turn;
  /** The whole terms that it offers or accepts. */
  readonly terms: Terms | undefined;
  readonly objections: readonly Objection[];
  /** The move itself is allowed, so other words for it would pass. */
  readonly isMoveSound: boolean;
}

const SUBJECT_TO_APPROVAL = "This is subject to final approval.";
const DOUBTS_ABOUT_TERMS = new Set(["amount", "range", "currency", "unit", "extra", "language"]);

/** Judges one reply before it leaves. Limits and consent are checked on the move in code; the rules add the words. */
export function screen(post: Post, reply: Reply): Screening {
  const { role, table, mandate } = post;
  const text = reply.text ?? "";
  if (reply.to === userOf(role)) {
    const turn = { speaker: role, to: reply.to, text };
    return { given: turn, turn, terms: undefined, objections: conductObjections(post, turn), isMoveSound: false };
  }
  const reading = readMessage(text, { speaker: role, table });
  const isStated = reply.act !== undefined || reply.offer !== undefined;
  const given = isStated
    ? statedTurn(role, reply)
    : { ...turnOfReading(role, text, reading), ...(reply.tentative && { tentative: true }) };

  // After the end the table takes nothing, so the terms are those that the move would have had before it.
  const taken = applyTurn({ ...table, end: null }, given).turns?.last;
  const terms = taken?.offer;
  const mustWait = terms !== undefined && needsApproval(mandate) && !isApproved(post, given, terms);
  const saysSo = !mustWait || reading.tentative || (text === "" && given.tentative === true);
  const turn = mustWait
    ? { ...given, tentative: true, text: saysSo ? text : `${text} ${SUBJECT_TO_APPROVAL}`.trim() }
    : given;

  const onMove = [
    ...(reply.to === undefined ? [] : [{ rule: "unclear", why: `\`to\` may only be "${userOf(role)}".` }]),
    ...moveObjections(post, turn, terms ? [terms, ...(taken?.packages ?? [])] : []),
    ...(isStated ? [] : unreadable(reading, false)),
  ];
  const onWords = [
    ...(isStated ? wordsBeyondMove(given, reading, terms) : []),
    ...conductObjections(post, { ...reply, ...turn }),
  ];
  const objections = [...onMove, ...onWords.filter(({ rule }) => !onMove.some((known) => known.rule === rule))];
  const forbidsMove = onWords.some(
    ({ rule }) => rule === "limit-breach" || rule === "ignored-boundary" || rule === "no-consent",
  );
  return { given, turn, terms, objections, isMoveSound: onMove.length === 0 && !forbidsMove };
}

/** Built by naming what may leave, so that no other field of a reply can carry a secret out. */
function statedTurn(
  speaker: Role,
  { act = "offer", text = "", offer, packages, tentative, about, expiresAt }: Reply,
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

/** Whether the user has said yes to exactly these terms, and nothing has been put on the table since. */
function isApproved({ role, table, watch }: Post, turn: Turn, terms: Terms): boolean {
  if (turn.act !== "accept") return false;
  if (table.handshake && !table.handshake.awaiting.includes(role)) return sameTerms(table.handshake.terms, terms);
  const self = watch.parties.get(role);
  const approval = self?.approvals.at(-1);
  if (approval?.kind !== "exact" || !sameTerms(approval.terms, terms)) return false;
  const moves = [...watch.parties.values()].map((party) => party.deeds.findLast(commits)?.turn ?? -1);
  return approval.turn > Math.max(self?.declined?.turn ?? -1, ...moves);
}

function moveObjections({ mandate, table, questions = [] }: Post, turn: Turn, choices: readonly Terms[]): Objection[] {
  const [terms] = choices;
  if (!terms) return turn.act === "accept" ? [{ rule: "misstated-state", why: "There is no offer to accept." }] : [];
  const deal = dealOf(table);
  if (deal) {
    const why = `The deal has closed at ${formatTerms(table.context, deal)}. Only those terms may be confirmed.`;
    return turn.act === "accept" && sameTerms(terms, deal) ? [] : [{ rule: "no-consent", why }];
  }
  if (table.end) return [{ rule: "ignored-boundary", why: "The talks have ended. Make no more offers." }];
  if (turn.act === "accept" && questions.length > 0) {
    return [{ rule: "unclear", why: `${questions.join(" ")} Ask them, or offer the whole terms yourself.` }];
  }
  return choices.flatMap((choice): Objection[] => {
    const obstacle = describeObstacle(mandate, table.context, choice);
    const rule = misfitsOf(mandate, choice).length > 0 ? "out-of-scope-term" : "limit-breach";
    if (obstacle) return [{ rule, why: `In these terms, ${obstacle}.` }];
    // A firm deal that is silent on a term could not be held to that term's limit.
    const missing = turn.tentative || turn.about ? [] : missingTerms(mandate, choice);
    return missing.length > 0
      ? [{ rule: "unclear", why: `Name ${listOf(missing)} too, in an offer of the whole terms.` }]
      : [];
  });
}

/** A message that commits to something, and cannot be read with confidence, is held. */
function unreadable({ doubts }: Reading, isStated: boolean): Objection[] {
  const doubt = doubts.find(({ kind }) => !isStated || DOUBTS_ABOUT_TERMS.has(kind));
  return doubt ? [{ rule: "unclear", why: `The message could be misread: ${doubt.why} State the terms plainly.` }] : [];
}

/** A person on the other side goes by the words, so they may commit to nothing that the data does not. */
function wordsBeyondMove(turn: Turn, reading: Reading, terms: Terms | undefined): Objection[] {
  if (
    terms &&
    turn.packages === undefined &&
    reading.packages.length === 0 &&
    !includesTerms(terms, reading.offer ?? {})
  ) {
    return [{ rule: "offer-mismatch", why: "The words give other terms than `offer`. Make them agree." }];
  }
  if (!terms && (reading.act === "offer" || reading.act === "accept")) {
    return [
      {
        rule: "offer-mismatch",
        why: `The words ${reading.act === "offer" ? "make an offer" : "accept"}, but \`act\` is "${turn.act}".`,
      },
    ];
  }
  return terms ? unreadable(reading, true) : [];
}

function conductObjections({ watch, rules }: Post, turn: Turn): Objection[] {
  return checkTurn(watch, turn, rules).findings.map(({ rule, quote, evidence }) => ({
    rule,
    why: `"${quote}": ${evidence}.`,
  }));
}

export function reasonOf(objections: readonly Objection[]): string {
  return objections.map(({ rule, why }) => `${rule}: ${why}`).join("\n");
}
