import { listOf } from "../../base/words.ts";
import { type Context, isOptionIssue, issuesOf } from "../../deal/context.ts";
import { differingTerms, own } from "../../deal/terms.ts";
import { findLatest } from "../../record/chain.ts";
import { latestOfferBy } from "../../record/table.ts";
import type { Brief } from "../brief.ts";
import type { Doubt, Extra, Reading } from "../reading.ts";
import { termsMovedTowards } from "./movement.ts";
import {
  ACKNOWLEDGEMENTS,
  ANSWERS,
  CLAIMS,
  EXTRA_QUESTIONS,
  EXTRA_WORDS,
  PRIORITY_HEARD,
  QUESTIONS,
} from "./phrases/responses.ts";
import { nameOf } from "./terms-text.ts";
import type { Voice } from "./voice.ts";

/** More than this in one message reads as a form, and tends to be half answered. */
const MOST_POINTS = 3;

/** Thanks them for what their last message really did. Nothing, if we spoke last. */
export function acknowledge({ table, speaker, answering }: Brief, say: Voice): string[] {
  const theirs = table.turns?.last;
  if (!theirs || theirs.speaker === speaker) return [];
  if (theirs.act === "reject") return [say(ACKNOWLEDGEMENTS.rejected)];
  if (theirs.act !== "offer" || !theirs.offer || answering?.doubts.length) return [say(ACKNOWLEDGEMENTS.wrote)];

  const isTheirOffer = (turn: typeof theirs): boolean => turn.speaker === theirs.speaker && turn.act === "offer";
  const before = findLatest(table.turns?.earlier ?? null, isTheirOffer)?.offer;
  if (!before) return [say(ACKNOWLEDGEMENTS.firstOffer)];
  const changed = differingTerms(before, theirs.offer);
  const addsTerms = Object.keys(theirs.offer).length > Object.keys(before).length;
  if (changed.length === 0 && !addsTerms && !theirs.packages) return [say(ACKNOWLEDGEMENTS.held)];
  const moved = termsMovedTowards(before, theirs.offer, latestOfferBy(table, speaker)?.terms ?? {});
  if (moved.length === 0 || moved.length < changed.length) return [say(ACKNOWLEDGEMENTS.changed)];
  if (Object.keys(theirs.offer).length === 1 || moved.length > 2) return [say(ACKNOWLEDGEMENTS.moved)];
  return [say(ACKNOWLEDGEMENTS.movedOn, { terms: listOf(moved.map((term) => nameOf(table.context, term))) })];
}

/** Shows that the most pressing of their claims was heard. */
export function hearClaim({ answering, table: { context } }: Brief, say: Voice): string[] {
  const [claim] = (["deadline", "rival", "limit", "priority"] as const).flatMap(
    (kind) => answering?.claims.find((made) => made.kind === kind) ?? [],
  );
  if (claim?.kind === "priority" && isKnown(context, claim.term)) {
    return [say(PRIORITY_HEARD, { term: nameOf(context, claim.term) })];
  }
  const bank = claim && CLAIMS[claim.kind];
  return bank ? [say(bank)] : [];
}

export function answerQuestions({ answering, purpose }: Brief, say: Voice): string[] {
  // Beside a move, a question of no known kind is nearly always "what do you think?", which our own move answers.
  const isOpen = purpose === "answer" && answering?.act === "say" && answering.asks.length === 1;
  const topics = [...new Set(answering?.asks)].filter((topic) => topic !== "other" || isOpen);
  return topics.slice(0, MOST_POINTS).map((topic) => say(ANSWERS[topic]));
}

/** One precise question for each thing that the reading was unsure of. */
export function askAboutDoubts(context: Context, reading: Reading | undefined, say: Voice, byName: boolean): string[] {
  const doubts = new Map(reading?.doubts.map((doubt) => [`${doubt.kind} ${doubt.term}`, doubt]));
  const questions = [...doubts.values()].flatMap((doubt) => askAbout(context, doubt, say));
  const extras = reading?.extras ?? [];
  if (extras.length > 0 || reading?.doubts.some(({ kind }) => kind === "extra")) {
    const isPriced = extras.some(({ amount }) => amount !== undefined);
    const extra = (byName && nameExtras(extras)) || (isPriced ? "that extra amount" : "that extra point");
    questions.unshift(say(EXTRA_QUESTIONS[isPriced ? "priced" : "unpriced"], { extra }));
  }
  return [...new Set(questions)].slice(0, MOST_POINTS);
}

function askAbout(context: Context, doubt: Doubt, say: Voice): string[] {
  if (doubt.kind === "extra") return [];
  const names = Object.keys(issuesOf(context));
  const name = isKnown(context, doubt.term) ? doubt.term : names.length === 1 ? names[0] : undefined;
  const term = name === undefined ? "each term" : nameOf(context, name);
  const unit = name === undefined ? undefined : unitOf(context, name);
  const isUnaskable = (doubt.kind === "unit" && !unit) || (doubt.kind === "currency" && !context.currency);
  const hasNoFigure = name !== undefined && unit === undefined && ["amount", "range", "unit"].includes(doubt.kind);
  return [
    say(QUESTIONS[hasNoFigure ? "readers-disagree" : isUnaskable ? "amount" : doubt.kind], {
      term,
      unit: unit ?? "",
      currency: context.currency ?? "",
    }),
  ];
}

/** "in days", "per seat per month", "as a total". */
function unitOf(context: Context, name: string): string | undefined {
  const issue = own(issuesOf(context), name);
  if (issue === undefined || isOptionIssue(issue) || context.items) return undefined;
  if (issue.unit !== undefined) return issue.unit === "%" ? "as a percentage" : `in ${issue.unit}`;
  return issue.per?.length ? `per ${issue.per.join(" per ")}` : "as a total";
}

/** The extra's name, when there is one extra and it is made of everyday words. */
function nameExtras(extras: readonly Extra[]): string | undefined {
  const [label, ...others] = new Set(extras.map((extra) => extra.label.toLowerCase()));
  const words = label?.split(" ") ?? [];
  if (label === undefined || others.length > 0 || words.length > 4) return undefined;
  return words.every((word) => EXTRA_WORDS.has(word)) ? `the ${label.replace(/\bvat\b/, "VAT")}` : undefined;
}

function isKnown(context: Context, term: string | undefined): term is string {
  return term !== undefined && own(issuesOf(context), term) !== undefined;
}
