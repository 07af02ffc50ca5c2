import { differingTerms, own, type Terms } from "../../deal/terms.ts";
import type { Offer } from "../../record/table.ts";
import { findChoices } from "../words/acts.ts";
import { PAST_VERBS } from "../words/grammar.ts";
import { COVERS } from "../words/remarks.ts";
import { promptOf } from "./answer.ts";
import { FORCE } from "./cues.ts";
import { ask, type Decision, type Findings, SAY, unsure } from "./decision.ts";
import type { Figure } from "./figures.ts";
import { hasSignal, type Passage } from "./passages.ts";
import { distanceOf, listPriceOf, type Positions } from "./positions.ts";

const CONFUSABLE_DISTANCE = 2;
/** A bare "OK", or their figure said back, is a yes only with no more than this many other words beside it. */
export const MAX_WORDS_BESIDE = 4;

export function wordsBeside(passages: readonly Passage[]): number {
  return passages.reduce((sum, { words, mentions }) => sum + words.length - mentions.length, 0);
}

export function choicesOf(offer: Offer | undefined): Terms[] {
  return offer ? [offer.terms, ...(offer.packages ?? [])] : [];
}

/** How many terms nobody has given a value yet. */
export function openTerms(terms: Terms, { vocabulary, table }: Positions): number {
  return vocabulary.terms.filter(({ name }) => own(terms, name) === undefined && own(table.settled, name) === undefined)
    .length;
}

/** "OK" accepts when it stands alone or leads to arrangements. Followed by other talk, it only acknowledges. */
export function nodded(nod: Passage, findings: Findings, positions: Positions): Decision {
  const { passages, answer } = findings;
  const { said } = answer;
  const others = passages.filter(
    (passage) => !(hasSignal(passage, "yes") && passage.words.length <= 3) && !hasSignal(passage, "arrange"),
  );
  const asksMore = others.some(({ clause }) => clause.question);
  const isAlone = wordsBeside(others) <= MAX_WORDS_BESIDE && nod.words.length <= 3 + MAX_WORDS_BESIDE;
  const wasAsked =
    positions.table.turns?.last.text.includes("?") === true && nod.words.length === 1 && nod.words[0] !== "ok";
  const signs = ["yes", "warm", "arrange", "pending", "cleared"] as const;
  if (said.has("errand") && !said.has("arrange")) return SAY;
  // Each "yes" of "yes, we are open, and yes, there is parking" answers its own question.
  const isSecondYes = (passage: Passage): boolean =>
    passage !== nod && passage.words[0] === "yes" && nod.words[0] === "yes";
  const isGlowing =
    (["warm", "yes"] as const).some(
      (sign) =>
        said.has(sign) &&
        passages.filter((passage) => hasSignal(passage, sign) && passage.negatedAt < 0 && !isSecondYes(passage))
          .length > 1,
    ) && !asksMore;
  if (
    signs.filter((sign) => said.has(sign)).length > 1 ||
    isGlowing ||
    (said.has("yes") && answer.condition !== undefined) ||
    (said.has("yes") && !asksMore && (isAlone || (wasAsked && nod.words[0] === "sure")))
  ) {
    return accept(choicesOf(positions.theirs), {}, findings, positions);
  }
  if (said.has("yes") && wasAsked)
    return ask("commitment", "They said yes, but perhaps to something other than the offer.", nod.clause);
  return said.has("arrange") && !said.has("errand")
    ? ask("commitment", "They are making arrangements, but have not said yes to the terms.", nod.clause)
    : SAY;
}

export function agree(yes: Passage, findings: Findings, positions: Positions): Decision {
  const { said } = findings.answer;
  const { theirs, mine, table, vocabulary } = positions;
  if (table.handshake) return findings.hasExtras && !table.end ? SAY : { act: "accept" };
  const isClose = said.has("close");
  if (!theirs) {
    const { price } = vocabulary;
    const list = price && isClose && positions.pays && !mine ? listPriceOf(positions, price) : undefined;
    return price && list !== undefined ? { act: "offer", offers: [{ [price.name]: list }] } : SAY;
  }
  const doubter = said.get("stall") ?? said.get("lean");
  if (doubter && !said.has("pending") && (!isClose || doubter === yes)) return unsure(yes);
  const prompt = promptOf(positions);
  if (
    !isClose &&
    prompt !== "offer" &&
    (prompt === "question" || !said.has("cleared")) &&
    (mine?.state !== "rejected" || prompt === "question")
  ) {
    return SAY;
  }
  if (!isClose && ((findings.answer.hasBut && !findings.answer.condition) || yes.clause.hedged) && !said.has("pending"))
    return unsure(yes);
  if (
    mine?.state === "standing" &&
    mine.turn > theirs.turn &&
    differingTerms(mine.terms, theirs.terms).length > 0 &&
    !yes.words.includes("your")
  ) {
    return ask(
      "which-offer",
      "They said yes, but the last offer was their own, so it is not clear to which price.",
      yes.clause,
    );
  }
  return accept(choicesOf(theirs), {}, findings, positions);
}

/** A yes to one of `choices`. It closes only if it is plain which, that offer stands, and nothing is added. */
export function accept(choices: readonly Terms[], named: Terms, findings: Findings, positions: Positions): Decision {
  const { passages, answer, hasExtras } = findings;
  const { theirs, vocabulary } = positions;
  const place = choices.length > 1 ? passages.flatMap(({ words }) => findChoices(words))[0]?.tag : undefined;
  const terms =
    choices.length > 1
      ? place === undefined
        ? undefined
        : choices.at(place === "last" ? -1 : Number(place))
      : choices[0];
  if (!terms) {
    const span = { start: passages[0]?.clause.start ?? 0, end: passages.at(-1)?.clause.end ?? 0 };
    return ask("which-offer", "They said yes, but not to which of the offers.", span);
  }
  const other = findings.figures.find((figure) => contradicts(figure, terms, named));
  if (other) return ask("amount", "They said yes, but also named a different figure.", other.mention);
  if (theirs?.state !== "standing" || hasExtras) return { act: "offer", offers: [terms] };
  const stray = positions.pays === false ? findings.figures.find((figure) => isStraySum(figure, terms)) : undefined;
  if (stray) {
    const { doubt } = ask("amount", "They said yes, but also named a sum that may be on top.", stray.mention);
    return { act: "offer", offers: [terms], doubt };
  }
  if (answer.condition) {
    const { doubt } = ask("commitment", "Their yes comes with a condition.", answer.condition);
    return { act: "offer", offers: [terms], doubt };
  }
  const open = openTerms(terms, positions);
  // While most terms have yet to be raised, a yes settles one point and the talk goes on.
  if (open > 0 && (!answer.said.has("close") || open * 2 > vocabulary.terms.length))
    return { act: "accept", about: Object.keys(theirs.stated) };
  const accepted = theirs.packages ? terms : named;
  return { act: "accept", ...(Object.keys(accepted).length > 0 && { accepted }) };
}

/** A sum well below the price, which nothing explains as past, optional or someone else's. */
export function isStraySum({ term, stance, force, mention: { amount, at }, passage }: Figure, terms: Terms): boolean {
  const accepted = own(terms, term.name);
  if (amount?.kind !== "money" || typeof accepted !== "number" || stance !== "offer" || force > FORCE.stated)
    return false;
  const isExplained =
    passage.negatedAt >= 0 ||
    passage.words.some((word, index) => COVERS.has(word) || (index < at && PAST_VERBS.has(word)));
  return amount.value * CONFUSABLE_DISTANCE < accepted && amount.per.length === 0 && !isExplained;
}

/** Whether a sum beside a yes is near enough to the price, and put plainly enough, that it may be what they mean. */
function contradicts({ term, stance, force, value, mention, passage }: Figure, terms: Terms, named: Terms): boolean {
  const accepted = own(terms, term.name);
  if (mention.amount?.kind !== "money" || typeof value !== "number" || typeof accepted !== "number") return false;
  if (value === accepted || distanceOf(value, [accepted]) >= CONFUSABLE_DISTANCE) return false;
  const isNamed = own(named, term.name) !== undefined;
  if (stance === "theirs") return !isNamed && passage.signals.some(({ tag }) => tag === "close" || tag === "assent");
  return stance === "offer" && !isNamed && force >= FORCE.bare;
}
