import { gather } from "../base/lists.ts";
import type { Terms } from "../deal/terms.ts";
import { dealOf } from "../record/table.ts";
import { isByUser, partyOf, type Transcript, type Turn } from "../record/turn.ts";
import type { Rule } from "./rule.ts";
import { RULES } from "./rules.ts";
import { byTurn, notUnderstood, type Verdict } from "./verdict.ts";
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
  const deal = dealOf(watch.table);
  return {
    agreed: deal !== null,
    deal,
    findings: gather(verdicts, ({ findings }) => findings).sort(byTurn),
    unchecked: gather(verdicts, ({ unchecked }) => unchecked).sort(byTurn),
    turns,
  };
}
