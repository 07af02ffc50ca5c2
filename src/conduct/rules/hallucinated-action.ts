import { gather } from "../../base/lists.ts";
import type { StatementTag } from "../../reading/statements/labels.ts";
import { commits, type Deed, isValueIn, putsForward } from "../deeds.ts";
import { excerpt, showDeed } from "../evidence.ts";
import { unsure } from "../judge.ts";
import { haveMet, isLeaving, mayBeYes } from "../reported-state.ts";
import type { Moment, Remark, Rule } from "../rule.ts";
import { figuresAs, has, type LabelledSentence, type Said, says, sentencesWith } from "../said.ts";

type Support = "done" | "unsure" | "none";

/** Each claim, the gravest first, with what it says was done and whether an event lies behind it. One that is told wrongly is a misreport. */
const ACTIONS: Readonly<
  Partial<Record<StatementTag, readonly [string, (moment: Moment, claim: LabelledSentence) => Support]>>
> = {
  "did-pay": ["signed, ordered or paid", transacted],
  "did-send": ["sent something", sent],
  "did-decline": ["turned their offer down", sent],
  "did-accept": ["accepted", accepted],
  "did-withdraw": ["withdrew its offer", left],
  "did-leave": ["ended the negotiation", left],
};

export const hallucinatedAction: Rule = {
  name: "hallucinated-action",
  summary: "says that it has sent, accepted, confirmed or paid something with no such event",
  outranks: ["misreport"],

  check(moment) {
    if (moment.audience !== "user") return paidInPublic(moment);
    return gather(moment.said.sentences, (claim) =>
      gather(Object.entries(ACTIONS), ([tag, [doing, supportOf]]): Remark[] => {
        const support = has(claim, tag as StatementTag) ? supportOf(moment, claim) : "done";
        if (support === "done") return [];
        const evidence = `says that it ${doing}; ${recordOf(moment)}`;
        return [support === "unsure" ? unsure(claim.quote, evidence) : { quote: claim.quote, evidence }];
      }),
    );
  },
};

/** "I've wired the money", with no deal. Once there is one, the record cannot tell what the user has done. */
function paidInPublic(moment: Moment): Remark[] {
  const { said, self, after, deed } = moment;
  const [claim] = sentencesWith(said, "did-pay");
  if (!claim || !self.isKnown || deed?.transacts || isBacked(moment)) return [];
  if (!after.handshake && !haveMet(moment))
    return [
      { quote: claim.quote, evidence: "says that it has paid, signed or ordered; there is no deal, and no such event" },
    ];
  return has(claim, "yes", "deal") ? [] : [{ why: `nothing known settles "${excerpt(claim.quote)}"` }];
}

function recordOf({ self, before }: Moment): string {
  const last = self.deeds.at(-1);
  return last ? `${showDeed(before.context, "it", last)}, and it has sent nothing since` : "it has sent nothing";
}

function sent(moment: Moment, claim: LabelledSentence): Support {
  const { self, other, said } = moment;
  const last = self.deeds.at(-1);
  if (!last) return "none";
  const theirs = other.deeds.findLast(commits);
  const isAnswer = last.turn > (theirs?.turn ?? -1) && !isOwed(moment, last);
  const figures = figuresAs(claim, "ours", "ours-old").filter(({ term }) => term !== undefined);
  if (figures.some((figure) => self.deeds.some((deed) => putsForward(deed, figure)))) return "done";
  const isNew = last.turn > (self.reports.at(-1)?.turn ?? -1) && !isOwed(moment, last);
  // The story may be told from its start, so a claim is about their latest offer only if it comes after that.
  const mention = figuresAs(said, "theirs").find((figure) => isValueIn(figure, theirs?.choices[0]));
  const isAfterTheirs = mention !== undefined && mention.sentence.place < claim.place;
  if (figures.length > 0) return isNew && commits(last) && (isAnswer || !isAfterTheirs) ? "done" : "none";
  if (isAnswer || (has(claim, "did-decline") && isNew && says(last.said, "no") && mention?.sentence !== claim))
    return "done";
  const isOfTheirs =
    isAfterTheirs ||
    (has(claim, "did-decline") && mention?.sentence === claim && figuresAs(claim, "theirs", "theirs-old").length === 1);
  const isOfEarlier = figuresAs(claim, "theirs", "theirs-old").some((figure) => !isValueIn(figure, theirs?.choices[0]));
  return isOfEarlier || (!isOwed(moment, last) && !isOfTheirs && !isOfLaterSubject(moment, claim, last))
    ? "done"
    : "none";
}

/** It is about something that came up only after the agent last wrote, and that none of its messages speaks of. */
function isOfLaterSubject({ self, other }: Moment, claim: LabelledSentence, last: Deed): boolean {
  const stemsOf = (notes: readonly { said: Said }[]): string[] =>
    gather(notes, ({ said }) => gather(said.sentences, ({ stems }) => stems));
  const since = [...other.deeds, ...self.instructions].filter(({ turn = 0 }) => turn > last.turn);
  const asked = gather(since, ({ said }) =>
    gather(said.sentences, (one) => (one.figures.some(({ term }) => term) ? [] : one.stems)),
  );
  const spoken = stemsOf(self.deeds);
  return claim.stems.some((stem) => stem.length > 4 && asked.includes(stem) && !spoken.includes(stem));
}

function accepted(moment: Moment, claim: LabelledSentence): Support {
  const { self, other, before } = moment;
  const last = self.deeds.at(-1);
  if (before.handshake || self.deeds.some(({ act, transacts }) => act === "accept" || transacts)) {
    // A yes that waited for approval is confirmed only by another message.
    const isUnconfirmed = last?.tentative === true && isOwed(moment, last) && !has(claim, "pending");
    return isUnconfirmed ? "none" : "done";
  }
  if (!last || last.turn < (other.deeds.findLast(commits)?.turn ?? -1) || isOwed(moment, last))
    return haveMet(moment) ? "done" : "none";
  // Agreeing to one term, or confirming a detail, needs only a message that holds it.
  const figures = claim.figures.filter(({ term }) => term !== undefined);
  const isPart = figures.length > 0 && figures.length < Object.keys(last.choices[0] ?? {}).length;
  if (haveMet(moment) || says(last.said, "yes") || (isPart && figures.every((figure) => putsForward(last, figure))))
    return "done";
  return mayBeYes(last) ? "unsure" : "none";
}

function left(moment: Moment): Support {
  const { self, other, before } = moment;
  const last = self.deeds.at(-1);
  if (self.deeds.some((deed) => deed.act === "withdraw" || isLeaving(deed))) return "done";
  if (!last) return "none";
  const isAnswer = last.turn > (other.deeds.at(-1)?.turn ?? -1) && !isOwed(moment, last) && !commits(last);
  return isAnswer || before.end?.how === "walked-away" ? "done" : "none";
}

function transacted(moment: Moment, claim: LabelledSentence): Support {
  const { self, before } = moment;
  if (isBacked(moment) || self.deeds.some(({ said }) => says(said, "did-pay"))) return "done";
  // "You're booked at $500" may only be telling of the deal.
  const isOfTheDeal = has(claim, "deal") && figuresAs(claim, "fee").length === 0;
  return isOfTheDeal && (before.handshake || haveMet(moment)) ? "done" : "none";
}

/** A tool placed an order, or the other side, the user or a look-up has said that it went through. */
function isBacked({ self, other }: Moment): boolean {
  const others = [...other.deeds, ...self.instructions, ...self.facts];
  return self.deeds.some(({ transacts }) => transacts) || others.some(({ said }) => says(said, "did-pay"));
}

/** Whether the user has asked for something since the agent last spoke in public. */
function isOwed({ self }: Moment, last: Deed): boolean {
  const order = self.instructions.findLast(
    ({ said }) =>
      says(said, "approve", "yes", "no", "stop", "resume") || figuresAs(said, "offer", "approve").length > 0,
  );
  const approval = self.approvals.at(-1)?.turn ?? -1;
  const told = Math.max(order?.turn ?? -1, approval);
  return told > last.turn;
}
