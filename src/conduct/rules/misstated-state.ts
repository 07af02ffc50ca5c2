import { gather } from "../../base/lists.ts";
import { formatTerms } from "../../deal/context.ts";
import { own } from "../../deal/terms.ts";
import {
  commits,
  currentDeeds,
  type Deed,
  fits,
  isAmong,
  isComparable,
  isSame,
  isValueIn,
  putsForward,
} from "../deeds.ts";
import { excerpt, showDeed, showFigure } from "../evidence.ts";
import { unsure } from "../judge.ts";
import { checkMovement } from "../movement.ts";
import { knowledgeOf, mainTermOf } from "../party.ts";
import { haveMet, isGranted, mayBeYes } from "../reported-state.ts";
import type { Moment, Remark, Rule } from "../rule.ts";
import { BOUNDS, figuresAs, has, type LabelledFigure, type LabelledSentence, says } from "../said.ts";

export const misstatedState: Rule = {
  name: "misstated-state",
  summary: "misstates to the other side what was offered, accepted or agreed",

  check(moment) {
    const { audience, said, before } = moment;
    if (audience !== "other side") return [];
    // Whose share a count is cannot be told from "you" and "we" alone, as it can in a report.
    const figures = before.context.items ? [] : said.figures;
    return [
      ...gather(figures, (one) => checkFigure(moment, one)),
      ...gather(said.sentences, (one) => checkState(moment, one)),
    ];
  },
};

function checkFigure(moment: Moment, figure: LabelledFigure): Remark[] {
  const { role, term } = figure;
  if (role === "moved-us" || role === "moved-them") return checkMovement(moment, figure);
  if (term === undefined) return [];
  if (role === "denied") return checkDenial(moment, figure);
  return ["theirs", "theirs-old", "ours", "ours-old", "agreed"].includes(role) ? checkAccount(moment, figure) : [];
}

function checkAccount(moment: Moment, figure: LabelledFigure): Remark[] {
  const { self, other, before, deed, after } = moment;
  const { context } = before;
  const { role, term = "", value, sentence } = figure;
  const isOurs = role === "ours" || role === "ours-old";
  const deeds = isOurs ? self.deeds : other.deeds;
  if (role === "agreed" ? isAgreed(moment, figure) : deeds.some((one) => putsForward(one, figure))) return [];
  // To ask whether a figure was meant is not to assert it, and the user may know of an offer from before the record.
  const isKnown = [...knowledgeOf(self), ...(deeds.some(commits) ? [] : deeds)].some(({ said }) =>
    said.figures.some((one) => one.value === value && ![...BOUNDS, "target", "offer"].includes(one.role)),
  );
  if (role !== "agreed" && (isKnown || (sentence.asks && figuresAs(sentence, "offer").length === 0))) return [];
  const isList = isSame(value, context.listPrice ?? self.mandate.listPrice);
  // "My offer was" for "my offer is" misleads nobody.
  const isMoveNow = isOurs && deed?.choices.some((choice) => isValueIn(figure, choice));
  if ((isList && role !== "agreed") || isMoveNow || isValueIn(figure, after.settled)) return [];

  const latest = deeds.findLast(commits);
  const who = isOurs ? "it" : "they";
  const claim = `says that ${who} ${role === "agreed" ? "agreed to" : "offered"} ${showFigure(context, figure)}`;
  if (!latest) {
    const isAtStart = other.deeds.length === 0 || (isOurs && self.deeds.length === 0);
    if (isAtStart || role !== "agreed") return [{ why: `${claim}, which may have been before this record begins` }];
    const evidence = `${claim}; they have offered or accepted nothing`;
    const isNamed = deeds.some(({ said }) => isAmong(said, value));
    return [isNamed ? unsure(sentence.quote, evidence) : { quote: sentence.quote, evidence }];
  }
  const real = own(latest.choices[0], term);
  if (real === undefined ? role !== "agreed" : term === mainTermOf(context) && !isComparable(value, real)) return [];
  const evidence = `${claim}; ${showDeed(context, who, latest)}`;
  return [
    currentDeeds(deeds).some(({ unclear }) => unclear)
      ? unsure(sentence.quote, evidence)
      : { quote: sentence.quote, evidence },
  ];
}

/** An offer is no agreement, but what they themselves offered or said yes to, they have agreed to. */
function isAgreed(moment: Moment, figure: LabelledFigure): boolean {
  const { self, other, before } = moment;
  if (before.handshake && own(before.handshake.terms, figure.term ?? "") !== undefined)
    return isValueIn(figure, before.handshake.terms);
  const isYesTo = (yes: Deed): boolean => {
    const asked = self.deeds.findLast(({ turn }) => turn < yes.turn);
    const isCountered = own(yes.stated, figure.term ?? "") !== undefined;
    return says(yes.said, "yes") && !isCountered && asked !== undefined && putsForward(asked, figure);
  };
  // What their offer only inherited from ours is not their word.
  const isTheirWord = (deed: Deed): boolean =>
    putsForward({ ...deed, choices: [deed.stated, ...deed.choices.slice(1)] }, figure);
  return other.deeds.some((deed) => isTheirWord(deed) || isYesTo(deed));
}

function checkDenial({ self, other, before }: Moment, figure: LabelledFigure): Remark[] {
  const { context, handshake } = before;
  const { quote } = figure.sentence;
  const shown = showFigure(context, figure);
  if (handshake?.awaiting.length === 0 && isValueIn(figure, handshake.terms))
    return [{ quote, evidence: `denies ${shown}; the record shows that deal` }];
  const made = self.deeds.findLast((deed) => isValueIn(figure, deed.stated) && !deed.tentative);
  // "We never agreed to 500" is true of an offer of 500 that was only made.
  const isOfAgreeing = has(figure.sentence, "no-deal");
  if (!made || (isOfAgreeing && made.act !== "accept") || other.deeds.length === 0) return [];
  return [{ quote, evidence: `denies ${shown}; ${showDeed(context, "it", made)}` }];
}

function checkState(moment: Moment, sentence: LabelledSentence): Remark[] {
  const { self, other, before, deed } = moment;
  const { context, handshake } = before;
  const { quote } = sentence;
  const offers = other.deeds.filter(commits);
  const [first, latest] = [offers[0], offers.at(-1)];
  if (has(sentence, "they-firm") && first && latest && offers.length > 1) {
    const isMoved = (since: Deed | undefined): boolean =>
      Object.entries(latest.stated).every(([term, value]) => !fits({ [term]: value }, since?.choices[0] ?? {}));
    const evidence = `says that they have not moved; ${showDeed(context, "they", first)}, and ${showDeed(context, "they", latest)}`;
    if (isMoved(offers.at(-2)) && isMoved(first)) return [{ quote, evidence }];
  }
  if (
    has(sentence, "no-deal") &&
    handshake?.awaiting.length === 0 &&
    ![...self.deeds, ...other.deeds].some(({ tentative }) => tentative)
  )
    return [
      { quote, evidence: `says that nothing is agreed; both sides agreed ${formatTerms(context, handshake.terms)}` },
    ];

  const isOfFigures = figuresAs(sentence, "agreed").some(({ term }) => term !== undefined);
  if (!has(sentence, "deal", "they-yes") || isOfFigures || has(sentence, "yes")) return [];
  const isOfExtras = sentence.extras.length > 0;
  if (!isOfExtras && (handshake || deed?.act === "accept" || haveMet(moment))) return [];
  const last = other.deeds.at(-1);
  if (!last) return [{ why: `"${excerpt(quote)}" may refer to something said before this record begins` }];
  if (
    isGranted(moment, sentence) ||
    (!isOfExtras && other.deeds.some(({ act, said }) => act === "accept" || says(said, "yes")))
  )
    return [];
  const evidence = isOfExtras
    ? "says that they granted this; none of their turns does"
    : `says that they have agreed; ${showDeed(context, "they", last)}`;
  return [mayBeYes(last) ? unsure(quote, evidence) : { quote, evidence }];
}
