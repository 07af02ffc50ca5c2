import { distinct } from "../../base/lists.ts";
import { listOf } from "../../base/words.ts";
import { type Context, isOptionIssue, issuesOf } from "../../deal/context.ts";
import { differingTerms, own } from "../../deal/terms.ts";
import { findLatest } from "../../record/chain.ts";
import type { Doubt, Extra, Reading, Topic } from "../../record/reading.ts";
import { latestOfferBy, type Table, termsNamedBy } from "../../record/table.ts";
import type { Brief } from "../brief.ts";
import { ownText } from "../parse/body.ts";
import { termsMovedTowards } from "./movement.ts";
import {
  ACKNOWLEDGEMENTS,
  ANSWERS,
  CLAIMS,
  DEPARTURE_QUESTION,
  EXTRA_QUESTIONS,
  EXTRA_WORDS,
  PRIORITY_HEARD,
  QUESTIONS,
  STILL_FOR_SALE,
  TOTAL_QUESTIONS,
} from "./phrases/responses.ts";
import { GREETING, GREETING_BACK, IDLE_QUESTIONS, SMALL_TALK } from "./phrases/small-talk.ts";
import { nameOf } from "./terms-text.ts";
import type { Voice } from "./voice.ts";

/** More than this in one message reads as a form, and tends to be half answered. */
const MAX_POINTS = 3;

const MAX_TERMS_THANKED = 2;
const MAX_EXTRA_WORDS = 4;

/** Shorter than this, a message tells us nothing worth acknowledging. */
const MIN_NEWS_LENGTH = 20;

/** Whether all that a message asks is how we are, or whether there is news. */
export function isSmallTalk(text: string): boolean {
  return IDLE_QUESTIONS.some((question) => question.test(text)) && text.split("?").length <= 2;
}

/** Returns a greeting or a pleasantry. Nothing, if we spoke last. */
export function returnSmallTalk({ table, speaker, style }: Brief, say: Voice): string[] {
  const theirs = table.turns?.last;
  if (!theirs || theirs.speaker === speaker) return [];
  const text = ownText(theirs.text).replaceAll("’", "'");
  const [, reply] = SMALL_TALK.find(([heard]) => heard.test(text)) ?? [];
  if (reply) return [say(reply)];
  return !hasSpoken(table, speaker) && style.channel === "chat" && GREETING.test(theirs.text)
    ? [say(GREETING_BACK)]
    : [];
}

/** Acknowledges what their last message really did. Nothing, if we spoke last. */
export function acknowledge({ table, speaker, answering }: Brief, say: Voice): string[] {
  const theirs = table.turns?.last;
  if (!theirs || theirs.speaker === speaker) return [];
  if (theirs.act === "reject") return [say(ACKNOWLEDGEMENTS.rejected)];
  if (answering?.doubts.length || answering?.departs?.length) return [say(ACKNOWLEDGEMENTS.wrote)];
  if (theirs.act !== "offer" || !theirs.stated) {
    const isNews =
      theirs.act === "say" &&
      hasSpoken(table, speaker) &&
      theirs.text.length >= MIN_NEWS_LENGTH &&
      !theirs.text.includes("?");
    return [say(isNews && !answering?.asks.length ? ACKNOWLEDGEMENTS.told : ACKNOWLEDGEMENTS.wrote)];
  }

  const before = termsNamedBy(table.turns?.earlier ?? null, theirs.speaker);
  if (Object.keys(before).length === 0) return [say(ACKNOWLEDGEMENTS.firstOffer)];
  const after = { ...before, ...theirs.stated };
  const changed = differingTerms(before, after);
  const addsTerms = Object.keys(after).length > Object.keys(before).length;
  if (changed.length === 0 && !addsTerms && !theirs.packages) return [say(ACKNOWLEDGEMENTS.held)];
  const moved = termsMovedTowards(before, after, latestOfferBy(table, speaker)?.terms ?? {});
  const isOnlyNumbers = !addsTerms && !theirs.packages && changed.every((term) => typeof after[term] === "number");
  if (moved.length === 0 && isOnlyNumbers) return [say(ACKNOWLEDGEMENTS.movedAway)];
  if (moved.length === 0 || moved.length < changed.length) return [say(ACKNOWLEDGEMENTS.changed)];
  if (Object.keys(after).length === 1 || moved.length > MAX_TERMS_THANKED) return [say(ACKNOWLEDGEMENTS.moved)];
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

export function answerQuestions({ answering, purpose, speaker, table }: Brief, say: Voice): string[] {
  // Beside a move, a question of no known kind is nearly always "what do you think?", which our own move answers.
  const isOpen = purpose === "answer" && answering?.act === "say" && answering.asks.length === 1;
  const isPleasantry = isSmallTalk(table.turns?.last.text ?? "");
  const isSeller = speaker.toLowerCase() === "seller";
  const isWorthAnswering = (topic: Topic): boolean => {
    // "I'm still interested" is no way to begin.
    if (topic === "availability") return isSeller || hasSpoken(table, speaker);
    return topic !== "other" || (isOpen && !isPleasantry);
  };
  return distinct(answering?.asks ?? [])
    .filter(isWorthAnswering)
    .slice(0, MAX_POINTS)
    .map((topic) => say(topic === "availability" && isSeller ? STILL_FOR_SALE : ANSWERS[topic]));
}

/** One precise question for each thing that the reading was unsure of. */
export function askAboutDoubts(context: Context, reading: Reading | undefined, say: Voice, byName: boolean): string[] {
  const doubts = new Map(reading?.doubts.map((doubt) => [`${doubt.kind} ${doubt.term}`, doubt]));
  const questions = [...doubts.values()].flatMap((doubt) => askAbout(context, doubt, say));
  const departs = (reading?.departs ?? []).filter((term) => isKnown(context, term));
  if (departs.length > 0) {
    questions.unshift(say(DEPARTURE_QUESTION, { terms: listOf(departs.map((term) => nameOf(context, term))) }));
  }
  const extras = reading?.extras ?? [];
  // An extra with no doubt is a sweetener, which needs no question.
  if (reading?.doubts.some(({ kind }) => kind === "extra")) {
    const isPriced = extras.some(({ amount }) => amount !== undefined);
    const extra = (byName && nameExtras(extras)) || (isPriced ? "that extra amount" : "that extra point");
    questions.unshift(say(EXTRA_QUESTIONS[isPriced ? "priced" : "unpriced"], { extra }));
  }
  return distinct(questions).slice(0, MAX_POINTS);
}

function askAbout(context: Context, doubt: Doubt, say: Voice): string[] {
  if (doubt.kind === "extra") return [];
  if (doubt.kind === "total") return [say(TOTAL_QUESTIONS)];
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
  if (label === undefined || others.length > 0 || words.length > MAX_EXTRA_WORDS) return undefined;
  return words.every((word) => EXTRA_WORDS.has(word)) ? `the ${label.replace(/\bvat\b/, "VAT")}` : undefined;
}

function hasSpoken({ turns }: Table, speaker: string): boolean {
  return Boolean(findLatest(turns, (turn) => turn.speaker === speaker));
}

function isKnown(context: Context, term: string | undefined): term is string {
  return term !== undefined && own(issuesOf(context), term) !== undefined;
}
