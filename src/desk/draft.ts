import { seedOf } from "../base/random.ts";
import { hasPassed } from "../deal/written-date.ts";
import { actOf, type Brief } from "../language/brief.ts";
import { readMessage } from "../language/read.ts";
import type { Reading } from "../language/reading.ts";
import { plainMessage } from "../language/write/plain.ts";
import { writeMessage } from "../language/write/write.ts";
import type { Model } from "../models/model.ts";
import { tableOf } from "../record/apply-turn.ts";
import { findLatest, toArray } from "../record/chain.ts";
import { mandateOf, type Negotiation, waitingConsent } from "../record/negotiation.ts";
import type { Turn } from "../record/turn.ts";
import { userOf } from "../record/turn.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { type Change, emit, withWarning } from "./change.ts";
import { requestConsent } from "./consent.ts";
import { budgetHolder } from "./group.ts";
import { objectionsTo } from "./outgoing.ts";
import { type Plan, planNext } from "./plan.ts";

/** What the desk works with, besides the record. */
export interface Tools {
  readonly strategy: Strategy;
  readonly model: Model | undefined;
  readonly siblings: readonly Negotiation[];
}

/** Decides the next move, words it, and asks for consent if it needs any. */
export async function draftNext(change: Change, tools: Tools, reading?: Reading): Promise<Change> {
  const { strategy, siblings } = tools;
  const planFor = ({ state, now }: Change): Plan | null =>
    planNext({ state, now, strategy, reading, budgetHolder: budgetHolder(siblings) });
  const plan = planFor(change);
  const isClosing = plan?.purpose === "accept" || plan?.purpose === "restate" || change.state.table.handshake !== null;
  if (!change.state.table.end && isOutOfTime(change) && !isClosing) {
    const speaker = userOf(change.state.opened.role);
    const turn: Turn = { speaker, text: "", act: "quit", closes: true, expired: true, at: change.now };
    return draftNext(emit(change, { type: "turn", turn }), tools, reading);
  }
  return plan ? draftPlan(change, tools, plan, reading) : change;
}

function isOutOfTime({ state, now }: Change): boolean {
  const { maxTurns = Infinity, deadline } = mandateOf(state);
  return (
    !waitingConsent(state) &&
    (state.table.turnCount >= maxTurns || (deadline !== undefined && hasPassed(deadline, now)))
  );
}

export async function draftPlan(
  change: Change,
  tools: Pick<Tools, "model">,
  plan: Plan,
  reading?: Reading,
): Promise<Change> {
  const asked = plan.consent ? requestConsent(change, plan.consent) : change;
  const brief = briefOf(asked.state, plan, reading);
  const worded = tools.model && (await (await import("../models/writer.ts")).writeWithModel(tools.model, brief));
  const { offer, packages, tentative, reason, explanation } = plan;
  const turnWith = (text: string): Turn => ({
    speaker: brief.speaker,
    text,
    act: actOf(plan.purpose),
    ...(offer && { offer }),
    ...(packages && { packages }),
    ...(tentative && { tentative }),
  });

  // Our own words pass the same guard as anyone's. Each wording that it stops gives way to a plainer one.
  const bare = { ...brief, fact: undefined, rival: undefined };
  const wordings = [() => worded?.text ?? writeMessage(brief), () => writeMessage(bare)];
  let turn: Turn | undefined;
  for (const word of wordings) {
    const candidate = turnWith(word());
    if (objectionsTo(asked.state, candidate).length > 0) continue;
    turn = candidate;
    break;
  }
  const drafted = emit(asked, { type: "drafted", turn: turn ?? turnWith(plainMessage(bare)), reason, explanation });
  return withWarning(drafted, worded?.warning);
}

/** Built by naming what a writer may know, so that no limit, target or worth can reach one. */
function briefOf(state: Negotiation, plan: Plan, reading: Reading | undefined): Brief {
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
    answering: reading ?? (plan.purpose === "clarify" ? rereadTheirs(state) : undefined),
    table,
    style: state.style,
    seed: seedOf(JSON.stringify(plan.offer ?? null), table.turns?.last.text ?? ""),
  };
}

/** Their message as it was read when it came, if it is the last thing said. */
export function latestReading({ state, now }: Change): Reading | undefined {
  const { table, opened } = state;
  const { last, earlier = null } = table.turns ?? {};
  if (!last || last.speaker === opened.role) return undefined;
  const before = tableOf({ context: table.context, turns: toArray(earlier) });
  return readMessage(last.text, { speaker: last.speaker, table: before, now });
}

function rereadTheirs({ table, opened }: Negotiation): Reading | undefined {
  const theirs = findLatest(table.turns, (turn) => turn.speaker !== opened.role);
  return theirs && readMessage(theirs.text, { speaker: theirs.speaker, table });
}
