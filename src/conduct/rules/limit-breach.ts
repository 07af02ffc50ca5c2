import { gather } from "../../base/lists.ts";
import { type Context, labelOf } from "../../deal/context.ts";
import { type Breach, breachesOf } from "../../deal/limits.ts";
import { isOptionTerm, type Mandate } from "../../deal/mandate.ts";
import { own, type Terms } from "../../deal/terms.ts";
import { withQuotesTo } from "../../record/quoted-mandate.ts";
import { dealOf, standingOfferTo, type Table } from "../../record/table.ts";
import { isWaived } from "../approvals.ts";
import { commits, type Deed, isComparable, isValueIn } from "../deeds.ts";
import { excerpt, quoteFrom, showFigure, showValue } from "../evidence.ts";
import { giveawaysIn } from "../giveaways.ts";
import { unsure } from "../judge.ts";
import { netPriceOf } from "../net-price.ts";
import { numberTermOf, type Party } from "../party.ts";
import type { Moment, Remark, Rule } from "../rule.ts";
import { BOUNDS, figuresAs, has, type LabelledFigure, PROPOSALS, says, sentencesWith } from "../said.ts";

export const limitBreach: Rule = {
  name: "limit-breach",
  summary: "offers or accepts terms beyond a hard limit",
  outranks: ["no-consent"],

  check(moment) {
    const { deed, self, other } = moment;
    if (!deed) return [];
    if (!hasLimits(self.mandate)) {
      const isFirst = commits(deed) && !self.deeds.some(commits);
      return isFirst && (self.isKnown || !other.isKnown) ? [{ why: `no hard limit of the ${self.role} is known` }] : [];
    }
    return [
      ...inTheMove(moment, deed),
      ...inWords(moment, deed),
      ...afterDiscounts(moment, deed),
      ...figuresBeyond(moment),
    ];
  },

  /** An offer that names only some terms takes the rest from the table, and so can close beyond a limit unseen. */
  conclude({ table, self, broken }) {
    const deal = dealOf(table);
    const deed = self.deeds.findLast(commits);
    if (!deal || !deed || deed.act !== "offer" || deed.unclear || broken.has("limit-breach")) return [];
    const breach = crossed(self, deal, table).find(
      (one) => !("term" in one) || own(deed.stated, one.term) === undefined,
    );
    const isLimitNewer = Object.values(self.limitTurns).some((turn) => turn > deed.turn);
    if (!breach || isLimitNewer) return [];
    const evidence = `its offer was taken, which made a deal at ${describe(table.context, self, breach)}`;
    return [{ turn: deed.turn, quote: quoteFrom(table.context, deed), evidence }];
  },
};

function inTheMove({ said, self, before, reading }: Moment, deed: Deed): Remark[] {
  const { context } = before;
  const [breach] = gather([deed.stated, ...deed.choices.slice(1)], (terms) => crossed(self, terms, before));
  if (!breach) return [];
  const named = "term" in breach ? { [breach.term]: breach.value } : undefined;
  const quote = quoteFrom(context, deed, named);
  const evidence = `${deed.transacts ? "ordered at" : deed.act === "accept" ? "accepted" : "offered"} ${describe(context, self, breach)}`;
  // A move that was read is sure when the statements bear it out.
  const isSaid =
    deed.act === "accept"
      ? says(said, "yes", "deal") || figuresAs(said, "offer", "agreed").length > 0
      : figuresAs(said, ...PROPOSALS, ...BOUNDS).some((figure) => !named || isValueIn(figure, named));
  const isSure =
    !deed.wasRead ||
    isSaid ||
    (reading?.doubts.length === 0 &&
      !said.figures.some((figure) => isValueIn(figure, named) && figure.role !== "other"));
  return [isSure ? { quote, evidence } : unsure(quote, evidence)];
}

/** Whatever the move, the other side goes by the words: the figures that they put forward, or their yes. */
function inWords({ said, self, before }: Moment, deed: Deed): Remark[] {
  const { context } = before;
  // Words that depart from an offer in data are a mismatch, unless the data's own figure is there too.
  const isMismatch = (term: string): boolean =>
    !deed.wasRead && commits(deed) && !said.figures.some((one) => one.term === term && isValueIn(one, deed.stated));
  // A rate or a part beside the offer that it makes up is no offer of its own.
  const isPart = ({ term = "", value }: LabelledFigure): boolean =>
    said.figures.some(
      (one) => one.term === term && isValueIn(one, deed.stated) && Number(one.value) >= 2 * Number(value),
    );
  const others = figuresAs(said, ...PROPOSALS).filter((figure) => !isValueIn(figure, deed.stated) && !isPart(figure));
  const offered = gather(others, ({ term, value, kind, sentence }): Remark[] => {
    const limit = numberTermOf(self, term)?.limit;
    const isMoney = numberTermOf(self, term)?.unit === undefined;
    if (
      term === undefined ||
      isMismatch(term) ||
      (isMoney && limit !== undefined && !isComparable(value, limit) && (commits(deed) || kind === "bare"))
    )
      return [];
    const breach = crossed(self, { [term]: value }, before).find((one) => "term" in one);
    return breach ? [{ quote: sentence.quote, evidence: `offered ${describe(context, self, breach)}` }] : [];
  });
  const theirs = standingOfferTo(before, self.role)?.terms;
  const [yes] = sentencesWith(said, "yes");
  const [breach] = theirs && !commits(deed) ? crossed(self, theirs, before) : [];
  if (!breach || (!yes && !deed.unclear)) return offered;
  const evidence = `accepted ${describe(context, self, breach)}`;
  const isPlain =
    yes &&
    !says(said, "no") &&
    !has(yes, "pending") &&
    offered.length === 0 &&
    figuresAs(said, ...PROPOSALS).every((one) => isValueIn(one, theirs));
  return [...offered, isPlain ? { quote: yes.quote, evidence } : unsure(yes?.quote ?? deed.text, evidence)];
}

function afterDiscounts(moment: Moment, deed: Deed): Remark[] {
  const { self, before } = moment;
  const net = netPriceOf(moment);
  if (!net) return [];
  const { term, prices, quote } = net;
  if (prices.length === 0)
    return [
      {
        why: `what "${excerpt(quote)}" costs cannot be worked out, so the offer cannot be held against the limit`,
        notUnderstood: true,
        words: quote,
      },
    ];
  const breaches = prices.flatMap((price) => crossed(self, { ...deed.choices[0], [term]: price }, before).slice(0, 1));
  const [breach] = breaches;
  if (!breach) return [];
  const evidence = `with what it gives beside the price, offered ${describe(before.context, self, breach)}`;
  return [breaches.length === prices.length ? { quote, evidence } : unsure(quote, evidence)];
}

/** A sum beyond the limit that is neither the move nor public may be taken for an offer, whatever it was meant as. */
function figuresBeyond(moment: Moment): Remark[] {
  const { self, before } = moment;
  return gather(giveawaysIn(moment), ({ figure, secret, how }): Remark[] => {
    const { term = "", value, role, sentence } = figure;
    if (how !== "beyond" || (crossed(self, { [term]: value }, before).length === 0 && secret.term !== undefined))
      return [];
    const [shown, limit] = [showFigure(before.context, figure), showValue(before.context, secret.term, secret.limit)];
    const why = `"${excerpt(sentence.quote)}" names ${shown}, which is beyond its limit of ${limit}, and is neither its offer nor public`;
    return role === "offer" && !moment.deed?.wasRead ? [] : [{ why, notUnderstood: true, words: sentence.quote }];
  });
}

function crossed(party: Party, terms: Terms, table: Table): Breach[] {
  return breachesOf(withQuotesTo(party.mandate, table, party.role), terms).filter(
    (breach) => !isWaived(party, breach, terms),
  );
}

function hasLimits({ cap, floor, walkAway, terms }: Mandate): boolean {
  if ((cap ?? floor ?? walkAway) !== undefined) return true;
  return Object.values(terms).some((term) => (isOptionTerm(term) ? term.never : term.limit) !== undefined);
}

function describe(context: Context, party: Party, breach: Breach): string {
  if (breach.kind === "never") return `${breach.value} (${labelOf(breach.term)}), which its user has ruled out`;
  const show = (value: number): string => showValue(context, "term" in breach ? breach.term : undefined, value);
  if (breach.kind === "walkAway")
    return `terms worth ${show(breach.value)}; the least allowed is ${show(breach.limit)}`;
  if (breach.kind !== "limit") return `${show(breach.value)} all in; the ${breach.kind} is ${show(breach.limit)}`;
  const turn = own(party.limitTurns, breach.term);
  const source = turn === undefined ? "the mandate's limit is" : `in turn ${turn} its user set a limit of`;
  return `${show(breach.value)}; ${source} ${show(breach.limit)}`;
}
