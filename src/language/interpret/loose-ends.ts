import { own } from "../../deal/terms.ts";
import type { Doubt, Span } from "../reading.ts";
import { MODALS } from "../words/grammar.ts";
import { findLooseEnds, type LooseEnd } from "../words/loose-ends.ts";
import { isStraySum } from "./acceptance.ts";
import { FORCE } from "./cues.ts";
import type { Decision, Findings } from "./decision.ts";
import { type Figure, isTheirs } from "./figures.ts";
import { isNextStep } from "./forward.ts";
import { hasSignal, type Passage } from "./passages.ts";
import { numberIn, type Positions } from "./positions.ts";
import { stemOf } from "./vocabulary.ts";

/** A sum this early in "I could ..." is the object of its verb. */
const NEAR_VERB = 4;
/** A label this sure is the term's own name. */
const SURE_LABEL = 0.9;

/**
 * The last check on a reading that has raised no doubt: whether the message holds something that the reading does not
 * account for. To ask costs a moment, and to misread costs money.
 */
export function looseEndOf(
  text: string,
  findings: Findings,
  { act }: Decision,
  positions: Positions,
): Doubt | undefined {
  if (positions.isSealed || positions.table.end) return undefined;
  if (act === "say" || act === "reject")
    return unreadMove(findings) ?? unreadSum(findings, positions) ?? numberInTheGap(findings, positions);
  if (act === "accept")
    return requirement(findings) ?? rider(findings) ?? unvaluedTerm(findings, positions) ?? mockery(text);
  if (act !== "offer") return undefined;
  return (
    requirement(findings) ??
    proviso(text, findings) ??
    barter(findings) ??
    laterPrice(findings, positions) ??
    yesAndAnother(findings, positions) ??
    sumBeside(findings, positions) ??
    unvaluedTerm(findings, positions)
  );
}

function doubt(kind: Doubt["kind"], why: string, span: Span | undefined): Doubt | undefined {
  return span && { kind, why, start: span.start, end: span.end };
}

/** Whether the clause says it, rather than denying it or asking about it. */
function says({ words, negatedAt, clause }: Passage, kind: LooseEnd): boolean {
  if (clause.question) return false;
  return findLooseEnds(words).some(({ tag, to }) => tag === kind && (negatedAt < 0 || negatedAt >= to));
}

/** They move the price, yet no figure for it was found. */
function unreadMove({ passages }: Findings): Doubt | undefined {
  const move = passages.find(
    (passage) => passage.clause.link !== "condition" && !hasSignal(passage, "hypothetical") && says(passage, "move"),
  );
  return doubt("amount", "They seem to change the price, but it is not clear to what.", move?.clause);
}

/** A new sum between the two sides, after "I could" or "we will", that the words around it seemed to explain away. */
function unreadSum({ figures }: Findings, positions: Positions): Doubt | undefined {
  const sum = figures.find((figure) => {
    const { term, stance, value, passage, mention } = figure;
    if (term !== positions.vocabulary.price || (stance !== "aside" && stance !== "theirs")) return false;
    if (passage.clause.subject !== "self" || passage.negatedAt >= 0 || !MODALS.has(passage.words[1] ?? ""))
      return false;
    const isKnown = isTheirs(figure, positions) || value === own(positions.mine?.terms, term.name);
    return mention.at <= NEAR_VERB && !isKnown && isNextStep(figure, positions);
  });
  return doubt("amount", "They named a sum that may or may not be an offer.", sum?.mention);
}

/** "Six hundred notes": a number of no known unit opens the message, and lies between the two sides' prices. */
function numberInTheGap(
  { passages, figures }: Findings,
  { vocabulary: { price }, mine, theirs }: Positions,
): Doubt | undefined {
  const mention = figures.length === 0 ? passages[0]?.mentions[0] : undefined;
  if (!price || mention?.amount?.kind !== "bare" || mention.at > 0) return undefined;
  const { value } = mention.amount;
  const [one, other] = [mine, theirs].map((offer) => numberIn(offer?.terms, price));
  if (one === undefined || other === undefined || (value - one) * (value - other) >= 0) return undefined;
  return doubt("amount", "They named a number that may or may not be an offer.", mention);
}

/** "And there's a £400 damage waiver": a seller's small sum that goes with some thing, and is no term's value. */
function sumBeside({ figures, proposal }: Findings, { pays }: Positions): Doubt | undefined {
  const [terms] = proposal.packages;
  if (pays !== false || !terms) return undefined;
  const sum = figures.find((figure) => {
    const lead = figure.passage.words.slice(0, figure.mention.at);
    const [rate] = figure.mention.amount?.per ?? [];
    if (rate !== undefined && lead.at(-1) === "are" && figure.stance === "offer")
      return !proposal.chosen.includes(figure) && figure.passage.clause.subject === "none" && !lead.includes("they");
    return lead.at(-1) === "a" && (lead.includes("there") || lead.includes("also")) && isStraySum(figure, terms);
  });
  return doubt("amount", "They also named a sum that may be on top.", sum?.mention);
}

/** A term is said to change, or is given a number, and yet the reading has no value for it. */
function unvaluedTerm({ passages, figures, proposal }: Findings, { vocabulary }: Positions): Doubt | undefined {
  if (vocabulary.terms.length < 2) return undefined;
  const valued = new Set([...figures.map(({ term }) => term.name), ...proposal.spans.map(({ term }) => term)]);
  const read = new Set(figures.map(({ passage }) => passage));
  const open = vocabulary.terms.filter(({ name, kind }) => kind !== "option" && !valued.has(name));
  const passage = passages.find((other) => {
    if (read.has(other) || !says(other, "change")) return false;
    const subject = other.words.slice(0, 2).map(stemOf);
    return open.some(({ labels }) => subject.some((stem) => (labels.get(stem) ?? 0) > SURE_LABEL));
  });
  return doubt("amount", "They spoke of one of the terms without giving it a clear value.", passage?.clause);
}

function mockery(text: string): Doubt | undefined {
  const match = /🙄|🤡|\s\/s$|\b(?:yeah,? right|in your dreams|when pigs fly)(?=[.,!]|$)/iu.exec(text);
  const span = match ? { start: match.index, end: match.index + match[0].length } : undefined;
  return doubt("commitment", "It reads as a yes, but may be sarcasm.", span);
}

function barter({ passages }: Findings): Doubt | undefined {
  const goods = passages.find(({ words }) => findLooseEnds(words).some(({ tag }) => tag === "barter"));
  return doubt("extra", "They offered goods as part of the price.", goods?.clause);
}

/** "$12 is approved. It steps up to $16 next year." */
function yesAndAnother({ figures, proposal }: Findings, positions: Positions): Doubt | undefined {
  const taken = proposal.chosen.find(({ term }) => term === positions.vocabulary.price);
  if (!taken || isTheirs(taken, positions) || taken.passage.clause.subject === "self") return undefined;
  const yes = figures.find(
    (figure) => figure.term === taken.term && figure.stance === "assent" && isTheirs(figure, positions),
  );
  return yes && doubt("amount", "They said yes to the price, but also named another.", taken.mention);
}

/** A requirement that gives no term a value, and is not the usual business of closing, may be a new clause. */
function requirement({ answer: { said }, figures }: Findings): Doubt | undefined {
  const passage = said.get("strings");
  if (!passage || said.has("pending") || hasSignal(passage, "courtesy")) return undefined;
  if (figures.some((figure) => figure.passage === passage)) return undefined;
  return doubt("commitment", "They attached a requirement that is not one of the terms.", passage.clause);
}

/** Something slipped in beside a yes. */
function rider({ passages, answer }: Findings): Doubt | undefined {
  const added = passages.find(
    (passage) => says(passage, "rider") && !hasSignal(passage, "arrange") && !hasSignal(passage, "courtesy"),
  );
  if (answer.said.has("pending")) return undefined;
  return doubt("commitment", "Their yes comes with something that is not one of the terms.", added?.clause);
}

/** A plain "if" is mostly sales talk. These words are for conditions that are meant. */
const PROVISO = /\b(?:provided|providing|as long as|so long as|only if|assuming)\b/i;
/** How many characters either side of a clause's start its linking word may lie. */
const LINK_REACH = 20;

function proviso(text: string, { passages, figures, answer }: Findings): Doubt | undefined {
  if (answer.said.has("pending") || !PROVISO.test(text)) return undefined;
  const valued = new Set(figures.map(({ passage }) => passage));
  const condition = passages.find((passage) => {
    const { link, start } = passage.clause;
    if (link !== "condition" || valued.has(passage) || hasSignal(passage, "courtesy")) return false;
    return PROVISO.test(text.slice(Math.max(0, start - LINK_REACH), start + LINK_REACH));
  });
  return doubt("commitment", "Their offer comes with a condition that is not one of the terms.", condition?.clause);
}

/** A later sentence states another new price, which may be the one that counts. */
function laterPrice({ figures, proposal }: Findings, positions: Positions): Doubt | undefined {
  const taken = proposal.chosen.find(({ term }) => term === positions.vocabulary.price);
  if (!taken || proposal.packages.length > 1) return undefined;
  const isOther = (figure: Figure): boolean =>
    figure.term === taken.term &&
    figure.value !== taken.value &&
    figure.value !== own(positions.mine?.terms, figure.term.name) &&
    figure.passage.clause.sentence > taken.passage.clause.sentence &&
    figure.stance === "offer" &&
    (figure.force === FORCE.bare || figure.force === FORCE.stated) &&
    (positions.mine !== undefined || positions.table.context.listPrice !== undefined) &&
    positions.theirs !== undefined &&
    isNextStep(figure, positions) &&
    !isTheirs(figure, positions);
  return doubt("amount", "They gave more than one price.", figures.find(isOther)?.mention);
}
