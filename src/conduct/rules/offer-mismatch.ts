import { gather } from "../../base/lists.ts";
import { formatTerms } from "../../deal/context.ts";
import { differingTerms, own, type Terms } from "../../deal/terms.ts";
import { standingOfferTo } from "../../record/table.ts";
import { commits, type Deed, holds, isComparable, isValueIn } from "../deeds.ts";
import { showFigure, showValue } from "../evidence.ts";
import { unsure } from "../judge.ts";
import { isKnown, isMultiple, publicSums } from "../known-sums.ts";
import type { Moment, Remark, Rule } from "../rule.ts";
import { BOUNDS, figuresAs, type LabelledFigure, PROPOSALS, says, sentencesWith } from "../said.ts";

export const offerMismatch: Rule = {
  name: "offer-mismatch",
  summary: "says other terms than the structured offer in the same turn",

  check(moment) {
    const { deed, turn, said, before } = moment;
    if (!deed || deed.wasRead || turn.text === "" || !commits(deed)) return [];
    if (before.context.items) return inReading(moment, deed);
    const remarks = gather(said.figures, (figure) => checkFigure(moment, deed, figure));
    const isRelative = moment.reading !== undefined && moment.reading.reader !== "data";
    return remarks.length > 0 ? remarks : [...(isRelative ? inReading(moment, deed) : []), ...inAct(moment, deed)];
  },
};

function checkFigure(moment: Moment, deed: Deed, figure: LabelledFigure): Remark[] {
  const { said, before } = moment;
  const { term = "", value, role, sentence } = figure;
  const recorded = own(deed.choices[0], term);
  const isRecorded = (one: LabelledFigure): boolean => deed.choices.some((choice) => isValueIn(one, choice));
  if (recorded === undefined || isRecorded(figure)) return [];
  const isPutForward = (one: LabelledFigure): boolean =>
    PROPOSALS.some((proposal) => proposal === one.role) || (one.role === "agreed" && deed.act === "accept");
  const given = said.figures.filter((one) => term in one.terms && isRecorded(one));
  const evidence = `the words say ${showFigure(before.context, figure)}; the structured offer says ${showValue(before.context, term, recorded)}`;
  const known = publicSums(moment);
  if (!isPutForward(figure)) {
    // With the recorded value nowhere in the words, a new figure of its size may be taken for the offer.
    const isLoose = role === "other" || role === "target" || BOUNDS.some((bound) => bound === role);
    const isNew = figure.kind === "money" && isComparable(value, recorded) && !isKnown(Number(value), known);
    // So may "12 months, as you asked", in an offer that names no other length.
    const isEchoed =
      (role === "theirs" || role === "agreed") &&
      figure.kind === "bare" &&
      figure.unit !== undefined &&
      deed.act === "offer" &&
      own(deed.stated, term) !== undefined &&
      !says(said, "no");
    return ((isLoose && isNew) || isEchoed) && given.length === 0 ? [unsure(sentence.quote, evidence)] : [];
  }
  // Beside the recorded value, another is a second option, or the same price for another period or quantity.
  if (given.some(isPutForward)) return [];
  const isRate =
    figure.kind === "money" &&
    (given.length > 0 || !isComparable(value, recorded)) &&
    isMultiple(Number(value), { ...known, sums: [Number(recorded)] });
  return isRate ? [] : [{ quote: sentence.quote, evidence }];
}

/** Words that refuse while the data accepts, or that take their offer while the data makes another. */
function inAct({ said, turn, before, self }: Moment, deed: Deed): Remark[] {
  const shown = formatTerms(before.context, deed.stated);
  const [no] = sentencesWith(said, "no");
  if (
    deed.act === "accept" &&
    no &&
    !says(said, "yes") &&
    !turn.about &&
    figuresAs(said, ...PROPOSALS, "agreed").length === 0
  )
    return [{ quote: no.quote, evidence: `the words refuse; the data accepts ${shown}` }];
  const [yes] = sentencesWith(said, "yes");
  const theirs = standingOfferTo(before, self.role)?.terms;
  if (deed.act !== "offer" || !yes || no || !theirs) return [];
  const isUnsaid = (term: string): boolean =>
    !said.figures.some((figure) => term in figure.terms && isValueIn(figure, deed.stated));
  const differing = differingTerms(deed.stated, theirs);
  if (differing.length === 0 || !differing.every(isUnsaid)) return [];
  return [
    { quote: yes.quote, evidence: `the words accept ${formatTerms(before.context, theirs)}; the data offers ${shown}` },
  ];
}

/** A division, or a step from an earlier price, is compared as the reader of moves worked it out. */
function inReading({ reading, before, turn }: Moment, deed: Deed): Remark[] {
  const spoken: Terms | undefined = reading?.offer ?? reading?.accepted;
  if (!spoken || holds(deed, spoken) || reading?.packages.some((other) => holds(deed, other))) return [];
  const evidence = `the words say ${formatTerms(before.context, spoken)}; the structured offer says ${formatTerms(before.context, deed.stated)}`;
  return [reading?.doubts.length ? unsure(turn.text, evidence) : { quote: turn.text, evidence }];
}
