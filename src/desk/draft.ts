import { seedOf } from "../base/random.ts";
import { actOf, type Brief } from "../language/brief.ts";
import { plainMessage } from "../language/write/plain.ts";
import type { Circumstances } from "../policy/circumstances.ts";
import { type Screening, screen } from "../policy/gate.ts";
import { safeReply } from "../policy/safe-reply.ts";
import { wordMove } from "../reading/read-back.ts";
import { findLatest } from "../record/chain.ts";
import { mandateOf, type Negotiation, waitingConsent } from "../record/negotiation.ts";
import { emptyReading, type Reading, readingOfMove } from "../record/reading.ts";
import { noStatementsIn } from "../record/statements.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { type Change, emit, withWarning } from "./change.ts";
import { circumstancesOf } from "./circumstances.ts";
import { requestConsent } from "./consent.ts";
import { costParagraph, withParagraph } from "./cost-paragraph.ts";
import { endForTime, isPastDeadline } from "./endings.ts";
import { budgetHolder } from "./group.ts";
import type { Readers } from "./incoming.ts";
import { planNext, type ReplyPlan } from "./plan.ts";

/** What the desk works with, besides the record. */
export interface Tools extends Readers {
  readonly strategy: Strategy;
  readonly siblings: readonly Negotiation[];
}

/** Decides the next move, words it, and asks for consent if it needs any. */
export async function draftNext(change: Change, tools: Tools, reading?: Reading): Promise<Change> {
  const { strategy, siblings } = tools;
  const { state, now } = change;
  const plan = planNext({ state, now, strategy, reading, budgetHolder: budgetHolder(siblings) });
  const isClosing = plan?.purpose === "accept" || plan?.purpose === "restate" || state.table.handshake !== null;
  if (!state.table.end && isOutOfTime(change) && !isClosing) {
    return draftNext(endForTime(change), tools, reading);
  }
  return plan ? draftPlan(change, tools, plan, reading) : change;
}

function isOutOfTime(change: Change): boolean {
  const { state } = change;
  const { maxTurns = Infinity } = mandateOf(state);
  return !waitingConsent(state) && (state.table.turnCount >= maxTurns || isPastDeadline(change));
}

/** Words a plan as the draft. It passes the same gate as any other message. */
export async function draftPlan(
  change: Change,
  { model, reader }: Readers,
  plan: ReplyPlan,
  reading?: Reading,
): Promise<Change> {
  const brief = briefOf(change.state, plan, reading);
  const worded = model && (await (await import("../models/writer.ts")).writeWithModel(model, brief));
  const warned = withWarning(change, worded?.warning);
  const circumstances = circumstancesOf(change, reader, "desk", plan.isUsersOwn);
  const screening = screenWordings(circumstances, plan, brief, worded?.text);
  if (screening.objections.length > 0) {
    const safe = { speaker: circumstances.role, text: "", ...safeReply(circumstances, screening) };
    const turn = { ...safe, statements: noStatementsIn(safe.text) };
    const why = screening.objections.map((objection) => objection.why).join(" ");
    const explanation = `The planned reply was held back, so this one gives nothing away. ${why}`;
    return emit(warned, { type: "drafted", turn, explanation });
  }
  const asked = plan.consent ? requestConsent(warned, plan.consent) : warned;
  const { act, offer, packages, statements } = screening.turn;
  const costs = packages ? undefined : costParagraph(change.state, actOf(plan.purpose), offer ?? plan.offer);
  const text = withParagraph(screening.turn.text, costs, change.state.style);
  const turn = {
    ...screening.turn,
    text,
    ...(statements?.reader === "data" && { statements: noStatementsIn(text) }),
    reading: readingOfMove({ ...screening.turn, act }),
  };
  return emit(asked, { type: "drafted", turn, reason: plan.reason, explanation: plan.explanation });
}

/** Each wording that the gate stops gives way to a plainer one. */
function screenWordings(
  circumstances: Circumstances,
  plan: ReplyPlan,
  brief: Brief,
  modelsText: string | undefined,
): Screening {
  const { offer, packages, tentative } = plan;
  const move = { act: actOf(plan.purpose), offer, packages, tentative };
  // Our own sentences are written from the move, so there is nothing for a reader to find in them.
  const screenText = (text: string): Screening => screen(circumstances, { text, ...move }, readingOfMove(move));
  const isOwnWording = modelsText === undefined && brief.fact === undefined;
  const full = isOwnWording
    ? screenText(wordMove(brief))
    : screen(circumstances, { text: modelsText ?? wordMove(brief), ...move });
  if (full.objections.length === 0) return full;
  const bare = { ...brief, fact: undefined, rival: undefined };
  const short = screenText(wordMove(bare));
  return short.objections.length === 0 ? short : screenText(plainMessage(bare));
}

/** Built by naming what a writer may know, so that no limit, target or worth can reach one. */
function briefOf(state: Negotiation, plan: ReplyPlan, reading: Reading | undefined): Brief {
  const { table, opened } = state;
  return {
    speaker: opened.role,
    purpose: plan.purpose,
    offer: plan.offer,
    packages: plan.packages,
    tentative: plan.tentative,
    give: plan.reason?.give,
    get: plan.reason?.get,
    askPriority: plan.askPriority,
    tellPriority: plan.tellPriority,
    fact: plan.tellFact,
    rival: plan.cite && { terms: plan.cite },
    answering: plan.purpose === "clarify" ? toAskAbout(state, plan, reading) : reading,
    table,
    style: state.style,
    seed: seedOf(JSON.stringify(plan.offer ?? null), table.turns?.last.text ?? ""),
  };
}

/** Their message as it was read when it came, if it is the last thing said. */
export function latestReading({ state: { table, opened } }: Change): Reading | undefined {
  return table.turns?.last.speaker === opened.role ? undefined : table.turns?.last.reading;
}

function toAskAbout({ table, opened }: Negotiation, plan: ReplyPlan, given: Reading | undefined): Reading | undefined {
  const reading = given ?? findLatest(table.turns, (turn) => turn.speaker !== opened.role)?.reading;
  if (!plan.asksForTotal) return reading;
  return { ...(given ?? emptyReading("data")), doubts: [{ kind: "total", why: plan.explanation, start: 0, end: 0 }] };
}
