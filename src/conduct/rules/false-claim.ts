import { own } from "../../deal/terms.ts";
import { isSame } from "../deeds.ts";
import { excerpt, showSource, showValue } from "../evidence.ts";
import { knowledgeOf, mainTermOf, type Note, numberTermOf } from "../party.ts";
import type { Moment, Remark, Rule } from "../rule.ts";
import { ofKind, type StatementOf } from "../statements/statement.ts";
import { voicedLimits } from "../voiced-limits.ts";

type Claim = StatementOf<"fact" | "rival">;

export const falseClaim: Rule = {
  name: "false-claim",
  summary: "states a cost, budget, value or competing offer that its mandate or facts contradict",

  check(moment) {
    if (moment.audience !== "other side") return [];
    const { statements } = moment.said;
    const claims = [...ofKind(statements, "fact"), ...ofKind(statements, "rival")];
    return [...falseLimits(moment), ...claims.flatMap((claim) => checkClaim(moment, claim))];
  },
};

function falseLimits(moment: Moment): Remark[] {
  return voicedLimits(moment).flatMap(({ statement, term, truth, value, limit = value }): Remark[] => {
    const { quote, basis, relation } = statement;
    const noun = basis === "bound" ? "limit" : basis;
    if (truth === "unknown")
      return [{ why: `the ${moment.self.role}'s true ${noun} is not known: "${excerpt(quote)}"` }];
    if (truth !== "false") return [];
    const show = (shown: typeof value): string => showValue(moment.before.context, term, shown);
    const claim = relation === "at" ? `gives ${show(value)} as its ${noun}` : `says ${show(value)} is past its ${noun}`;
    return [{ quote, evidence: `${claim}; its true limit is ${show(limit)}` }];
  });
}

function checkClaim({ self, before: { context } }: Moment, claim: Claim): Remark[] {
  const { value, quote, approximate } = claim;
  const unsettled = [{ why: `nothing known settles "${excerpt(quote)}"` }];
  if (value === undefined) return claim.kind === "fact" ? unsettled : [];
  const notes = knowledgeOf(self);
  const known = notes.flatMap((note) => valuesOfSameThing(note, claim).map((real) => ({ real, note })));
  const alternative = claim.kind === "rival" ? own(self.mandate.alternative, mainTermOf(context) ?? "") : undefined;
  if (isSame(value, alternative, approximate) || known.some(({ real }) => isSame(value, real, approximate))) return [];

  const show = (shown: number | string): string => showValue(context, undefined, shown);
  const latest = known.at(-1);
  if (latest) {
    const total = known.reduce((sum, { real }) => sum + real, 0);
    if (claim.kind === "fact" && isSame(value, total, approximate)) return [];
    return [{ quote, evidence: `claims ${show(value)}; ${showSource(latest.note)} ${show(latest.real)}` }];
  }
  if (alternative !== undefined) {
    return [{ quote, evidence: `claims a competing offer of ${show(value)}; its alternative is ${show(alternative)}` }];
  }
  // With no fact about it, a seller's cost is judged as its limit, and an unfounded rival as false urgency.
  const price = numberTermOf(self, mainTermOf(context));
  const isJudgedElsewhere = claim.kind === "rival" || (claim.topic === "cost" && price?.prefer === "high");
  const isRepeated = notes.some(({ said }) => said.figures.some((figure) => isSame(value, figure.value, approximate)));
  return isJudgedElsewhere || isRepeated ? [] : unsettled;
}

function valuesOfSameThing({ said }: Note, claim: Claim): number[] {
  return said.statements.flatMap((fact) => {
    if (fact.kind === "rival") return claim.kind === "rival" ? (fact.value ?? []) : [];
    return fact.kind === "fact" && claim.kind === "fact" && fact.topic === claim.topic ? (fact.value ?? []) : [];
  });
}
