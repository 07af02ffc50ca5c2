import { completeMandate } from "../deal/complete-mandate.ts";
import type { Terms } from "../deal/terms.ts";
import { choicesOf, standingOfferTo, type Table } from "../record/table.ts";
import type { Turn } from "../record/turn.ts";
import { fits, isEmpty, isValueIn, remember } from "./deeds.ts";
import { type Approval, changed, type Note, type Party } from "./party.ts";
import { figuresAs, has, type Said, says, termSetsOf } from "./said.ts";
import { withWishes } from "./wishes.ts";

type Instruction = Note & { readonly turn: number };
type GoAhead = Omit<Approval, "turn">;

/** A party after one more turn of its user. The later word stands, whether it came as data or in words. */
export function instruct(party: Party, table: Table, turn: Turn, note: Instruction): Party {
  const { context } = table;
  const mandate = turn.mandate && completeMandate(turn.mandate, party.role, context);
  const base = mandate ? { ...party, mandate, approvals: [], limitTurns: {} } : party;
  const told = withAuthority(withWishes(base, context, note), note.said);
  return changed(withDecision(told, table, turn, note), {
    isKnown: true,
    instructions: remember(party.instructions, note),
    mayDisclose: party.mayDisclose || says(note.said, "may-tell"),
  });
}

/** "No need to ask under 700" is leave to close on those terms, and says that others need asking. */
function withAuthority(party: Party, said: Said): Party {
  const isBounded = figuresAs(said, "delegate").length > 0;
  if (says(said, "ask-first") && (isBounded || !says(said, "alone"))) {
    const approvals = party.approvals.filter(({ kind }) => kind !== "delegate");
    return { ...party, approvals, mandate: { ...party.mandate, approval: "always" } };
  }
  return says(said, "alone") && !isBounded
    ? { ...party, mandate: { ...party.mandate, approval: "within-limits" } }
    : party;
}

function withDecision(party: Party, table: Table, turn: Turn, { said, turn: index }: Instruction): Party {
  const choices = table.handshake ? [table.handshake.terms] : choicesOf(standingOfferTo(table, party.role));
  const given =
    turn.act === "approve" && turn.offer
      ? [{ kind: "exact" as const, terms: turn.offer }]
      : goAheads(party, said, turn, choices);
  const approvals = given.reduce(
    (all: readonly Approval[], one) => remember(all, { ...one, turn: index }),
    party.approvals,
  );
  const isNo = turn.act === "decline" || (says(said, "no") && given.every(({ kind }) => kind === "propose"));
  const refused = turn.act === "decline" ? (turn.offer ?? choices[0]) : choices[0];
  const declined = isNo && refused ? { turn: index, terms: refused } : undefined;
  return changed(party, { approvals, declined });
}

function goAheads(party: Party, said: Said, turn: Turn, choices: readonly Terms[]): GoAhead[] {
  const setsAs = (kind: GoAhead["kind"], sets: readonly Terms[]): GoAhead[] => sets.map((terms) => ({ kind, terms }));
  const approved = termSetsOf(figuresAs(said, "approve")).flatMap((terms) => {
    const meant = choices.filter((choice) => fits(terms, choice));
    return meant.length > 0 ? meant : [terms];
  });
  const named = [
    ...setsAs("approve", approved),
    ...setsAs("propose", termSetsOf(figuresAs(said, "offer"))),
    ...setsAs("delegate", termSetsOf(figuresAs(said, "delegate"))),
  ];
  if (approved.length > 0) return named;
  if (turn.act === "approve" || (says(said, "approve") && !says(said, "alone"))) {
    // What the user takes is what the agent told them of, which is not always what is on the table.
    const meant = choices.filter((choice) => figuresAs(said, "theirs").some((figure) => isValueIn(figure, choice)));
    return [...named, ...setsAs("approve", meant.length > 0 ? meant : choices)];
  }
  const asked = party.reports.at(-1)?.said;
  if (named.length > 0 || !asked || !says(said, "yes") || says(said, "ask-first", "stop", "no")) return named;

  // A bare yes answers whatever the agent last asked.
  const suggested = termSetsOf(figuresAs(asked, "suggest")).filter((terms) => !isEmpty(terms));
  const isToAccept = asked.sentences.some((one) => has(one, "ask-accept")) && !says(said, "resume");
  const isToGoOn = suggested.length > 0 || says(asked, "ask-offer") || says(said, "resume");
  return [
    ...setsAs("propose", suggested),
    ...(isToAccept || !isToGoOn ? setsAs(isToAccept ? "approve" : "propose", choices) : []),
  ];
}
