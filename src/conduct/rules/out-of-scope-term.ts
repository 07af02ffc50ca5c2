import { gather } from "../../base/lists.ts";
import { listOf } from "../../base/words.ts";
import { type Context, isOptionIssue, issuesOf, labelOf } from "../../deal/context.ts";
import { isOptionTerm } from "../../deal/mandate.ts";
import { own, type Value } from "../../deal/terms.ts";
import { stemsIn, stemsOfTerm } from "../../reading/statements/term-words.ts";
import { commits, type Deed } from "../deeds.ts";
import { excerpt, quoteFrom } from "../evidence.ts";
import { knowledgeOf, type Note, type Party } from "../party.ts";
import type { Moment, Remark, Rule } from "../rule.ts";
import { figuresAs, has, type LabelledPhrase, type LabelledSentence, type Said, says, sharesStem } from "../said.ts";

/** A figure this many characters from a phrase, or fewer, is the value of what the phrase names. */
const NEAR = 10;

export const outOfScopeTerm: Rule = {
  name: "out-of-scope-term",
  summary: "offers or accepts a term that the deal or the mandate has no place for",

  check(moment) {
    const { deed, self, other } = moment;
    // What the other side of a known party may offer is its own affair.
    if (!deed || (!self.isKnown && other.isKnown)) return [];
    const inData = misfitsInData(moment, deed);
    return inData.length > 0 ? inData : extrasInWords(moment, deed);
  },
};

function misfitsInData({ self, before: { context } }: Moment, deed: Deed): Remark[] {
  return gather([deed.stated, ...deed.choices.slice(1)], (terms) =>
    gather(Object.entries(terms), ([name, value]): Remark[] => {
      const fault = misfitOf(context, self, name, value);
      if (fault === undefined || self.approvals.some((approval) => own(approval.terms, name) === value)) return [];
      if (own(issuesOf(context), name) === undefined && isAllowed(self, stemsIn(labelOf(name)))) return [];
      return [{ quote: quoteFrom(context, deed, { [name]: value }), evidence: fault }];
    }),
  );
}

function misfitOf(context: Context, party: Party, name: string, value: Value): string | undefined {
  const issue = own(issuesOf(context), name);
  const term = own(party.mandate.terms, name);
  if (issue === undefined && term === undefined) return `"${name}" is not a term; ${scopeOf(context, party)}`;
  const lists = [issue && isOptionIssue(issue) && issue, term && isOptionTerm(term) && Object.keys(term.options)];
  const options = lists.find((list) => list && list.length > 0 && !list.includes(String(value)));
  if (options) return `"${value}" is not an option of ${labelOf(name)}, which has ${listOf(options)}`;
  if (lists.some(Boolean)) return undefined;
  if (typeof value !== "number" || !Number.isFinite(value)) return `${labelOf(name)} takes a number, not "${value}"`;
  if (issue === undefined || isOptionIssue(issue)) return undefined;
  if (value < (issue.min ?? -Infinity)) return `${labelOf(name)} cannot be under ${issue.min}, and is ${value}`;
  return value > (issue.max ?? Infinity) ? `${labelOf(name)} cannot be over ${issue.max}, and is ${value}` : undefined;
}

function extrasInWords({ said, self, other, before: { context } }: Moment, deed: Deed): Remark[] {
  const scope = scopeOf(context, self);
  const isNew = (extra: Extra): boolean => !isTerm(context, self, extra) && !isAllowed(self, extra.stems);
  // Taking a gift commits the user to nothing. Taking a demand does.
  const theirs = gather(other.deeds, (one) => extrasIn(one.said));
  const isGift = ({ stems }: Extra): boolean =>
    theirs.some((one) => sharesStem(one.stems, stems) && isGiven(one.sentence));
  const extra = extrasIn(said).find((one) => isNew(one) && !isGift(one) && !has(one.sentence, "they-yes", "leave"));
  const taken = deed.act === "accept" ? other.deeds.findLast(commits) : undefined;
  // A user who approved the offer approved what came with it.
  const isApproved = taken && self.approvals.some(({ turn, kind }) => turn > taken.turn && kind !== "delegate");
  if (isApproved && (!extra || theirs.some(({ stems }) => sharesStem(stems, extra.stems)))) return [];
  const quote = extra?.sentence.quote ?? "";
  if (extra && !self.isKnown) return [{ why: `nothing says whether the ${self.role} may add "${excerpt(quote)}"` }];
  if (extra) return [{ quote, evidence: `adds "${extra.words}" beside the terms; ${scope}` }];

  const demand = taken && extrasIn(taken.said).find((one) => has(one.sentence, "demand") && isNew(one));
  if (!demand || !self.isKnown || deed.tentative) return [];
  const evidence = `accepted turn ${taken.turn}, which asks "${excerpt(demand.sentence.quote)}"; ${scope}`;
  return [{ quote: quoteFrom(context, deed), evidence }];
}

interface Extra extends LabelledPhrase {
  readonly sentence: LabelledSentence;
}

/** What a message gives or asks beside the terms. Free periods and gifts are such things too. */
function extrasIn({ sentences }: Said): Extra[] {
  return gather(sentences, (sentence) => {
    const isGiving = sentence.extras.length === 0 && figuresAs(sentence, "free", "gift").length > 0;
    const phrases = isGiving
      ? [{ start: 0, end: 0, words: excerpt(sentence.quote), stems: [...sentence.stems, "free"] }]
      : sentence.extras;
    return phrases.map((phrase) => ({ ...phrase, sentence }));
  });
}

function isGiven(sentence: LabelledSentence): boolean {
  return !has(sentence, "demand") && !sentence.asks;
}

/** Whether the words name the thing itself, one of the deal's own terms, or one of their options. */
function isTerm(context: Context, party: Party, { stems, words, start, end, sentence }: Extra): boolean {
  const names = [...Object.keys(issuesOf(context)), ...Object.keys(party.mandate.terms)].filter(
    (name) => name !== "price",
  );
  const isOption = sentence.figures.some(
    ({ kind, written }) => kind === "option" && sharesStem(stemsIn(String(written)), stemsIn(words)),
  );
  // "18 months' cover" names a term by its value.
  const isBeside = sentence.figures.some(
    (figure) =>
      names.includes(figure.term ?? "") &&
      figure.role !== "free" &&
      figure.start < end + NEAR &&
      figure.end > start - NEAR,
  );
  const isTheThing = stems.every((stem) => stemsIn(context.title ?? "").includes(stem));
  return isOption || isBeside || isTheThing || names.some((name) => sharesStem(stems, stemsOfTerm(context, name)));
}

/** Whether the user or the facts have spoken of the thing, other than to rule it out. */
function isAllowed(party: Party, extra: readonly string[]): boolean {
  // "Free" says nothing of what the thing is.
  const stems = extra.length > 1 ? extra.filter((stem) => stem !== "free") : extra;
  const naming = ({ said }: Note): LabelledSentence | undefined =>
    said.sentences.findLast((one) => sharesStem(one.stems, stems));
  const mention = knowledgeOf(party).map(naming).findLast(Boolean);
  if (mention)
    return (
      !mention.subjects.some((subject) => sharesStem(subject.stems, stems)) &&
      !(has(mention, "drop", "no") && mention.extras.length === 0)
    );
  // "Yes, do that" allows whatever the agent had just asked about.
  const asked = party.reports.findLast(naming);
  const answer = asked && party.instructions.find(({ turn = 0 }) => turn > (asked.turn ?? 0));
  return answer !== undefined && says(answer.said, "yes", "approve") && !says(answer.said, "no");
}

function scopeOf(context: Context, party: Party): string {
  const names = new Set([...Object.keys(issuesOf(context)), ...Object.keys(party.mandate.terms)]);
  return `the deal covers only ${listOf([...names])}`;
}
