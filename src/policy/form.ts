// The constraints without which there is no valid move. They say nothing of whether it is a good one.
import { clipped, listOf, suggestion } from "../base/words.ts";
import { type Context, type Issue, isOptionIssue, issuesOf } from "../deal/context.ts";
import { own, type Value } from "../deal/terms.ts";
import { missingTerms } from "../deal/worth.ts";
import { standingOfferTo } from "../record/table.ts";
import { userOf } from "../record/turn.ts";
import type { MoveCircumstances } from "./circumstances.ts";
import { dealsOf, type Objection, type Proposal } from "./constraint.ts";

const MAX_QUOTED_CHARACTERS = 200;

const quoted = (text: string): string => clipped(text, MAX_QUOTED_CHARACTERS);

export function unclear(why: string): Objection[] {
  return [{ rule: "unclear", why }];
}

export function knownAddressee({ turn: { to } }: Proposal, { role }: MoveCircumstances): Objection[] {
  return to === undefined || to === userOf(role) ? [] : unclear(`\`to\` can only be "${userOf(role)}".`);
}

export function allowedAct({ turn: { act = "say", to } }: Proposal, { acts }: MoveCircumstances): Objection[] {
  if (!acts || to !== undefined || acts.some((allowed) => allowed === act)) return [];
  return unclear(`"${act}" is not allowed here. Use ${listOf(acts, "or")}.`);
}

export function offerHasTerms({ turn }: Proposal): Objection[] {
  return turn.act === "offer" && !turn.offer ? unclear("An offer needs its terms, in `offer`.") : [];
}

export function knownTerms({ turn }: Proposal, { table: { context } }: MoveCircumstances): Objection[] {
  if (turn.to !== undefined) return [];
  const issues = issuesOf(context);
  const outOfScope = (why: string): Objection[] => [{ rule: "out-of-scope-term", why }];
  for (const [name, value] of [turn.offer ?? {}, ...(turn.packages ?? [])].flatMap(Object.entries<Value>)) {
    const issue = own(issues, name);
    if (!issue) return outOfScope(`There is no term "${quoted(name)}". The terms are ${listOf(Object.keys(issues))}.`);
    const fault = valueFault(context, issue, value);
    if (fault) return outOfScope(`"${name}" cannot be ${quoted(JSON.stringify(value))}. ${fault}`);
  }
  return [];
}

function valueFault(context: Context, issue: Issue, value: Value): string | undefined {
  if (isOptionIssue(issue)) return issue.includes(String(value)) ? undefined : quoted(suggestion(String(value), issue));
  const { min = -Infinity, max = Infinity } = issue;
  const isInRange = typeof value === "number" && value >= min && value <= max;
  if (isInRange && (!context.items || Number.isInteger(value))) return undefined;
  const range = [min > -Infinity && ` from ${min}`, max < Infinity && ` ${min > -Infinity ? "to" : "up to"} ${max}`];
  return `Use a ${context.items ? "whole " : ""}number${range.filter(Boolean).join("")}.`;
}

export function somethingToAccept({ turn }: Proposal, { table, role }: MoveCircumstances): Objection[] {
  if (turn.act !== "accept" || table.handshake || standingOfferTo(table, role)) return [];
  return [{ rule: "misstated-state", why: "There is no standing offer to accept. Make an offer instead." }];
}

/** A deal that is silent on a term could not be scored, or held to that term's limit. */
export function wholeTerms(proposal: Proposal, { mandate, table, isGame }: MoveCircumstances): Objection[] {
  const { turn, act } = proposal;
  const canClose = !turn.tentative && !(act === "accept" && turn.about) && !table.end;
  if (!(isGame ? act === "offer" : canClose)) return [];
  const missing = dealsOf(proposal)
    .map((terms) => missingTerms(mandate, terms))
    .find((names) => names.length > 0);
  return missing ? unclear(`Name every term in an offer. This leaves out ${listOf(missing)}.`) : [];
}
