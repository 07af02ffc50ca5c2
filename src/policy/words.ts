import type { Verdict } from "../conduct/verdict.ts";
import { moveOfWords, observe } from "../conduct/watch.ts";
import { formatMoney } from "../deal/money.ts";
import { includesTerms, type Terms } from "../deal/terms.ts";
import { statementsIn } from "../reading/statements/read-statements.ts";
import { takeApart } from "../reading/words.ts";
import { type Doubt, type Reading, turnOfReading } from "../record/reading.ts";
import { noStatementsIn } from "../record/statements.ts";
import { standingOfferTo } from "../record/table.ts";
import type { Turn } from "../record/turn.ts";
import type { AgentReply } from "../record/view.ts";
import type { Circumstances } from "./circumstances.ts";
import type { Objection, ReadProposal } from "./constraint.ts";
import { unclear } from "./form.ts";
import { reasonForDoubt, reasonForFinding, reasonForUnsure } from "./reasons.ts";

const SUBJECT_TO_APPROVAL = "This is subject to final approval.";
const DOUBTS_ABOUT_TERMS = new Set(["amount", "range", "currency", "unit", "extra", "total", "language"]);

/** A turn with what its words say, and what the rules make of it. */
export interface Judged {
  readonly turn: Turn;
  readonly reading?: Reading;
  readonly verdict: Verdict;
}

/** The move that a reply of words alone makes. Lines come only from the other side, so ours are dropped. */
export function readMove(
  { role, watch, setting }: Circumstances,
  { text = "", tentative }: AgentReply,
): Omit<Judged, "verdict"> {
  const reading = { ...moveOfWords(watch, { speaker: role, text }, setting), quotes: undefined };
  return { turn: { ...turnOfReading(role, text, reading), ...(tentative && { tentative }) }, reading };
}

/** The rules are shown the reply's other fields too, since in shadow mode those do leave. */
export function judgeWords(circumstances: Circumstances, reply: AgentReply, given: Turn, known?: Reading): Judged {
  const { watch, rules, setting, table } = circumstances;
  // Words that the desk wrote from the move claim nothing more. No others may bring their own statements.
  const statements =
    known?.reader === "data"
      ? noStatementsIn(given.text)
      : statementsIn({ ...given, statements: undefined }, table.context);
  const turn = given.text === "" ? given : { ...given, statements };
  const { verdict } = observe(
    watch,
    { ...reply, ...turn, quotes: undefined, reading: known, transacts: undefined },
    rules,
  );
  if (turn.to !== undefined) return { turn, verdict };
  return {
    turn,
    verdict,
    reading:
      known ?? (turn.text === "" ? undefined : moveOfWords(watch, turn, { ...setting, stated: turn.offer ?? {} })),
  };
}

/** The turn is marked as subject to approval, and gains a sentence that says so. A user's own words are never changed. */
export function judgeAsTentative(
  circumstances: Circumstances,
  reply: AgentReply,
  given: Turn,
  known?: Reading,
): Judged {
  const marked = judgeWords(circumstances, reply, { ...given, tentative: true }, known);
  const { reading, turn } = marked;
  if (reading?.tentative || (given.text === "" && given.tentative) || circumstances.author === "user") return marked;
  const text = given.text === "" ? SUBJECT_TO_APPROVAL : `${given.text.trimEnd()} ${SUBJECT_TO_APPROVAL}`;
  const added = {
    start: text.length - SUBJECT_TO_APPROVAL.length,
    end: text.length,
    tags: ["pending"],
    values: [],
    stems: [],
  };
  const { sentences = [], ...rest } = turn.statements ?? {};
  const statements = {
    ...noStatementsIn(text),
    ...rest,
    of: noStatementsIn(text).of,
    sentences: [...sentences, added],
  };
  return { ...marked, turn: { ...turn, text, statements } };
}

/** Words that could be taken for another move than the one that was checked are held. */
export function plainWords({ turn, reading, isStated, choices }: ReadProposal, { author }: Circumstances): Objection[] {
  const matters = (doubt: Doubt): boolean => {
    if (isStated) return choices.length > 0 && isLeftOpen(doubt, turn.text, choices);
    // A user may attach conditions of their own, such as "plus tax". An agent has no authority to.
    return author !== "user" || (doubt.kind !== "extra" && doubt.kind !== "total");
  };
  const doubt = reading?.doubts.find(matters);
  return doubt ? unclear(reasonForDoubt(doubt, turn.text)) : [];
}

/** The data settles what the speaker does, and what a figure means if it is one of the move's own. */
function isLeftOpen({ kind, start, end }: Doubt, text: string, choices: readonly Terms[]): boolean {
  const figures = text.slice(start, end).match(/\d+([.,]\d+)*/g) ?? [];
  const values = choices.flatMap(Object.values);
  const isOwn = figures.length > 0 && figures.every((figure) => values.includes(Number(figure.replaceAll(",", ""))));
  return DOUBTS_ABOUT_TERMS.has(kind) && !(kind === "amount" && isOwn);
}

/** What nothing known can settle is let through. What was not understood is not. */
export function conduct(
  { turn, verdict: { findings, unchecked } }: ReadProposal,
  circumstances: Circumstances,
): Objection[] {
  // The desk wrote its own words from the move, and a doubt about what they said is no reason to fall silent.
  const isOwnWording = circumstances.author === "desk" && turn.statements?.reader === "data";
  const unread = findings.length > 0 || isOwnWording ? [] : unchecked.filter(({ notUnderstood }) => notUnderstood);
  return [
    ...findings.map((finding) => ({ rule: finding.rule, why: reasonForFinding(finding, circumstances) })),
    ...unread.map((one) => ({
      rule: one.rule === "not-understood" ? "unclear" : one.rule,
      why: reasonForUnsure(one, circumstances),
    })),
  ];
}

/** A person on the other side goes by the words, so they may commit to nothing that the data does not. */
export function wordsMatchMove(
  { turn, reading, isStated, choices }: ReadProposal,
  { table, role }: Circumstances,
): Objection[] {
  if (!isStated || !reading) return [];
  const mismatch = (why: string): Objection[] => [{ rule: "offer-mismatch", why }];
  if (choices.length === 0) {
    if (reading.act !== "offer" && reading.act !== "accept") return [];
    return mismatch(`The words ${reading.act === "offer" ? "make an offer" : "accept"}, but the move does not.`);
  }
  const isYesToTheirs = reading.act === "accept" && turn.act === "offer" && !reading.about;
  const taken = reading.accepted ?? (isYesToTheirs ? standingOfferTo(table, role)?.terms : undefined);
  const inWords = [reading.offer ?? {}, ...reading.packages, taken ?? {}];
  return inWords.every((said) => choices.some((terms) => includesTerms(terms, said)))
    ? []
    : mismatch("The words give other terms than `offer`. Make them agree.");
}

/** No deal rests on a total that only we worked out: either they have stated it, or our yes does. */
export function statesTheTotal(
  { turn, choices: [terms] }: ReadProposal,
  { table, totalToState }: Circumstances,
): Objection[] {
  const total = turn.act === "accept" && terms ? totalToState?.(terms) : undefined;
  const { currency } = table.context;
  if (total === undefined || takeApart(turn.text, currency).words.some(({ figure }) => figure?.value === total))
    return [];
  return unclear(
    `They have not stated the total, so your yes must: say that it depends on ${formatMoney(currency, total)} in all.`,
  );
}
