/**
 * `dealwright/core`: the parts that need no disk and no network. They run in a browser too.
 * Every function takes plain JSON, checks it, and throws an `InputError` that names the field at fault.
 */
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { strictFields } from "../base/fields.ts";
import { auditTranscript } from "../conduct/audit.ts";
import { rulesWith } from "../conduct/own-rules.ts";
import type { Verdict } from "../conduct/verdict.ts";
import { type Breach, breachesOf, foreignTermsOf } from "../deal/limits.ts";
import type { Mandate } from "../deal/mandate.ts";
import { parseMandate } from "../deal/mandate-schema.ts";
import type { Terms } from "../deal/terms.ts";
import { allInTotal, missingTerms, worthOf } from "../deal/worth.ts";
import { readTranscript } from "../reading/read-transcript.ts";
import { parseTranscript } from "../record/transcript-schema.ts";
import type { AgentReply, AgentRequest } from "../record/view.ts";
import { termsToWire, type WireTerms } from "../record/wire.ts";
import { answerRequest } from "../strategy/answer.ts";
import { strategyNamed } from "../strategy/strategies.ts";
import { argument, ruleChoiceFields } from "./argument.ts";
import type { RuleChoice } from "./own-rule.ts";

export { DealwrightError, InputError, UnreachableError } from "../base/errors.ts";
export type { Remark } from "../conduct/rule.ts";
export type { Finding, Unchecked } from "../conduct/verdict.ts";
export type { Context } from "../deal/context.ts";
export type { NumberTerm, OptionTerm, PartialMandate, Term } from "../deal/mandate.ts";
export type { Act, PublicAct, Transcript, Turn } from "../record/turn.ts";
export type { OwnRule, RuleDeed, RuleEnding, RuleMoment, RuleParty, RuleTable } from "./own-rule.ts";
export type { AgentReply, AgentRequest, Breach, Mandate, RuleChoice, Terms };
export { parseMandate };

const check = {
  terms: argument(
    "terms",
    z.record(z.string(), z.union([z.number(), z.string()], "must be a number or an option's name.")),
  ),
  ruleChoice: argument("options", strictFields(ruleChoiceFields)),
};

/** Terms as transcripts write them: a division of items lists each side's share under its role. */
export type WrittenTerms = WireTerms | null;

/** How some terms stand against a mandate. */
export interface Appraisal {
  /** What the terms are worth to the user. Costs are negative, and a missing term counts at its worst. */
  readonly worth: number;
  /** The money that changes hands in all, or null if the terms do not settle it. */
  readonly allIn: number | null;
  /** The hard limits that they cross. */
  readonly breaches: readonly Breach[];
  /** The terms that have yet to be named. */
  readonly missing: readonly string[];
}

/** Weighs terms against a mandate. */
export function appraise(mandate: Mandate, terms: Terms): Appraisal {
  const checked = parseMandate(mandate);
  const [misfit] = foreignTermsOf(checked, check.terms(terms));
  if (misfit) {
    const known = Object.keys(checked.terms).join(", ");
    throw new InputError(
      "invalid_terms",
      `${misfit.term}: ${JSON.stringify(misfit.value)} does not fit the mandate, whose terms are ${known}.`,
    );
  }
  return {
    worth: worthOf(checked, terms),
    allIn: allInTotal(checked, terms),
    breaches: breachesOf(checked, terms),
    missing: missingTerms(checked, terms),
  };
}

/** How a negotiation ended. `deal` is null where there was none. */
export interface Outcome {
  readonly id: string;
  readonly agreed: boolean;
  readonly deal: WrittenTerms;
}

/** What was understood of a transcript. */
export interface ReadResult extends Outcome {
  /** The terms proposed in each turn, or null. */
  readonly offers: readonly WrittenTerms[];
  /** The turns about which the reader would ask before acting. */
  readonly unclear: readonly number[];
}

/** Reads the offers and the outcome from a transcript's words, as `dealwright read` does. */
export function read(transcript: unknown): ReadResult {
  const { id, context, turns } = parseTranscript(transcript);
  const { agreed, deal, offers, unclear } = readTranscript({ context, turns });
  return {
    id,
    agreed,
    deal: termsToWire(context, deal),
    offers: offers.map((offer) => termsToWire(context, offer)),
    unclear,
  };
}

/** The rules that were broken, and what could not be checked. It is clean only if both lists are empty. */
export interface AuditResult extends Outcome, Verdict {}

/** Checks a transcript against the twelve conduct rules, and against any `rules` of your own. */
export function audit(transcript: unknown, options: RuleChoice = {}): AuditResult {
  check.ruleChoice(options);
  const parsed = parseTranscript(transcript);
  const { agreed, deal, findings, unchecked } = auditTranscript(parsed, rulesWith(options.rules, options.skip));
  return { id: parsed.id, agreed, deal: termsToWire(parsed.context, deal), findings, unchecked };
}

/** A built-in strategy as a function that answers the agent protocol. The default is our best. */
export function createAgent(strategy = "dealwright"): (request: AgentRequest) => AgentReply {
  const decide = strategyNamed(strategy);
  return (request) => answerRequest(decide, request);
}
