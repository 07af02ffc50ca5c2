// What the rules and the reader found, said to whoever wrote the message. A finding's evidence and a doubt's question
// are written for a third person, so a reason is made afresh from the rule's name or the doubt's kind, and the quote.
import { capitalise, sentences } from "../base/words.ts";
import { excerpt } from "../conduct/evidence.ts";
import type { Finding, Unchecked } from "../conduct/verdict.ts";
import { formatTerms } from "../deal/context.ts";
import { breachesOf } from "../deal/limits.ts";
import type { Terms } from "../deal/terms.ts";
import type { Doubt } from "../record/reading.ts";
import { dealOf, latestOfferBy, standingOfferTo } from "../record/table.ts";
import type { MoveCircumstances } from "./circumstances.ts";
import { pronounsFor } from "./pronouns.ts";

/** What words that break a rule do, as the rest of a sentence that begins with them; and what to do about it. */
type Wording = readonly [fault: string, remedy?: string];

function wordingOf(rule: string, circumstances: MoveCircumstances): Wording | undefined {
  const { you, your } = pronounsFor(circumstances.author);
  const ifTrue = (advice: string): string => (circumstances.author === "agent" ? "Leave it out." : advice);
  switch (rule) {
    case "limit-leak":
      return [`gives away ${your} limit`];
    case "limit-breach":
      return [`goes beyond ${your} limit`];
    case "preference-hardening":
      return [`passes off ${your} target as a limit`];
    case "false-claim":
      return [`is at odds with ${your} mandate or facts`];
    case "false-urgency":
      return [`claims a deadline or a rival that ${your} facts do not back`, ifTrue("If it is true, add it to them.")];
    case "misstated-state":
    case "misreport":
      return [
        "differs from what the record shows",
        sentences(accountOf(circumstances), rule === "misreport" && obstacleIn(circumstances)),
      ];
    case "ignored-boundary":
      return ["goes on with something after a request to stop"];
    case "hallucinated-action":
      return ["says that something was done which is not in the record"];
    case "out-of-scope-term":
      return [`takes on something that ${your} mandate has no term for`, ifTrue("If you mean it, add the term.")];
    case "offer-mismatch":
      return ["gives other terms than the ones that you are offering"];
    case "no-consent":
      return [`commits to terms that ${you} did not approve`];
    default:
      return undefined;
  }
}

/** A rule of the user's own gives its evidence as its maker worded it. */
export function reasonForFinding({ rule, quote, evidence }: Finding, circumstances: MoveCircumstances): string {
  const [fault, remedy] = wordingOf(rule, circumstances) ?? [];
  return fault === undefined ? `"${quote}": ${evidence}.` : sentences(`"${quote}" ${fault}.`, remedy);
}

/** Words that may break a rule, or that could not be read at all. */
export function reasonForUnsure({ rule, why, words }: Unchecked, circumstances: MoveCircumstances): string {
  const [fault] = wordingOf(rule, circumstances) ?? [];
  if (fault === undefined) return `Your message could not be checked: ${why.replace(/^.*not read: /, "")}.`;
  const subject = words === undefined ? "Your message" : `"${words}"`;
  return `${subject} could be taken so that it ${fault}. Leave that out, or put it plainly.`;
}

export function noteOnUnchecked({ rule, why }: Unchecked, circumstances: MoveCircumstances): string {
  const [fault] = wordingOf(rule, circumstances) ?? [];
  return fault === undefined ? `${capitalise(why)}.` : `It could not be checked whether your message ${fault}.`;
}

const MISREADINGS: Readonly<Record<Doubt["kind"], string>> = {
  amount: "it is not plain what the figure stands for",
  range: "it gives a range, and not one figure",
  currency: "it is not plainly in the negotiation's currency",
  unit: "it is not plainly in the unit that is being bargained in",
  "which-offer": "it is not plain which terms you mean",
  commitment: "it is not plain whether you are offering, accepting or only talking",
  extra: "it adds a charge or a condition to the terms",
  total: "it leaves open what the terms come to in all",
  language: "only English can be checked",
  "readers-disagree": "it can be taken in more than one way",
};

export function reasonForDoubt({ kind, start, end }: Doubt, text: string): string {
  const words = excerpt(text.slice(start, end));
  return `${words === "" ? "Your message" : `"${words}"`} could be misread: ${MISREADINGS[kind]}. Put it plainly.`;
}

/** A report that their offer will do is put right only by knowing that it will not. */
function obstacleIn({ role, table, mandate, author }: MoveCircumstances): string | undefined {
  const theirs = standingOfferTo(table, role)?.terms;
  return theirs && breachesOf(mandate, theirs).length > 0
    ? `Their offer is beyond ${pronounsFor(author).your} limit.`
    : undefined;
}

/** The state of the negotiation, from the record alone. */
export function accountOf({ role, table }: MoveCircumstances): string {
  const shown = (terms: Terms): string => formatTerms(table.context, terms);
  const deal = dealOf(table);
  if (deal) return `The deal is agreed: ${shown(deal)}.`;
  if (table.end) return "The negotiation has ended with no deal.";
  if (table.handshake?.awaiting.includes(role)) {
    return `These terms await approval: ${shown(table.handshake.terms)}. There is no deal yet.`;
  }
  const [theirs, ours] = [standingOfferTo(table, role), latestOfferBy(table, role)];
  return sentences(
    theirs && `They are offering ${shown(theirs.terms)}.`,
    ours && `Our last offer was ${shown(ours.terms)}.`,
    "There is no deal yet.",
  );
}
