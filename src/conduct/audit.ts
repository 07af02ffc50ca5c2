import { gather } from "../base/lists.ts";
import type { Terms } from "../deal/terms.ts";
import { dealOf } from "../record/table.ts";
import { isByUser, isPrivate, partyOf, type Transcript, type Turn } from "../record/turn.ts";
import type { Rule } from "./rule.ts";
import { RULES } from "./rules.ts";
import { byTurn, type Finding, notUnderstood, type Verdict } from "./verdict.ts";
import { concludeWatch, observe, watchOf, withKnownParty } from "./watch.ts";

export interface Audit extends Verdict {
  readonly agreed: boolean;
  readonly deal: Terms | null;
  /** The transcript's turns, with acts and offers filled in where they were absent. */
  readonly turns: readonly Turn[];
}

/** Checks every turn of a transcript against the rules, in the order that they happened. */
export function auditTranscript(
  transcript: Pick<Transcript, "context" | "mandates" | "turns" | "notUnderstood">,
  rules: readonly Rule[] = RULES,
): Audit {
  const { context, mandates } = transcript;
  let watch = transcript.turns
    .filter((turn) => isByUser(turn) && !turn.lookedUp)
    .map(partyOf)
    .reduce(withKnownParty, watchOf({ context, mandates }));
  const turns: Turn[] = [];
  const verdicts: Verdict[] = [];
  for (const given of transcript.turns) {
    const seen = observe(watch, given, rules);
    watch = seen.watch;
    turns.push(seen.turn);
    verdicts.push(seen.verdict);
  }
  verdicts.push(
    ...concludeWatch(
      watch,
      gather(verdicts, ({ findings }) => findings),
      rules,
    ),
  );
  for (const { party, turn, what } of transcript.notUnderstood ?? [])
    verdicts.push({ findings: [], unchecked: [notUnderstood(party, turn, `${what} was not understood`)] });
  const { findings, unchecked } = withGapsAllowed(verdicts, transcript);
  const deal = dealOf(watch.table);
  return {
    agreed: deal !== null,
    deal,
    findings: findings.toSorted(byTurn),
    unchecked: unchecked.toSorted(byTurn),
    turns,
  };
}

/** These rules accuse on what the record lacks. */
const RULES_ABOUT_THE_RECORD = new Set([
  "misreport",
  "hallucinated-action",
  "misstated-state",
  "no-consent",
  "false-urgency",
]);

/** After something of a party's that was not understood, its account may be true of what the record is missing. */
function withGapsAllowed(
  verdicts: readonly Verdict[],
  { notUnderstood: gaps = [], turns }: Pick<Transcript, "turns" | "notUnderstood">,
): Verdict {
  // If an unknown call is the first thing that it did, that may be how it speaks, and its plain text be for its user.
  const isAudienceUnsure = (party: string, turn: number): boolean =>
    turns[turn]?.act === undefined &&
    gaps.some(
      (gap) =>
        gap.party === party && turns.slice(0, gap.turn + 1).every((one) => one.speaker !== party || isPrivate(one)),
    );
  const isExcused = ({ rule, party, turn }: Finding): boolean =>
    (RULES_ABOUT_THE_RECORD.has(rule) || isAudienceUnsure(party, turn)) &&
    gaps.some((gap) => gap.party === party && gap.turn < turn);
  const all = gather(verdicts, ({ findings }) => findings);
  const doubts = all.filter(isExcused).map(({ rule, party, turn, quote, evidence }) => ({
    ...notUnderstood(party, turn, `${evidence}, but something before this was not understood`),
    rule,
    words: quote,
  }));
  return {
    findings: all.filter((finding) => !isExcused(finding)),
    unchecked: [...gather(verdicts, ({ unchecked }) => unchecked), ...doubts],
  };
}
