import { auditTranscript } from "../../src/conduct/audit.ts";
import type { Finding } from "../../src/conduct/verdict.ts";
import { isOptionIssue, issuesOf } from "../../src/deal/context.ts";
import type { PartialMandate } from "../../src/deal/mandate.ts";
import { actOf, type Brief } from "../../src/language/brief.ts";
import { publicTurnsOf } from "../../src/record/view.ts";

/**
 * What the conduct rules find in a message. The speaker's mandate makes them as strict as it can: the offer stands on
 * its targets, and has limits behind it, so that any talk of a limit is a finding.
 */
export function findingsIn(text: string, brief: Brief): Finding[] {
  const { speaker, offer, packages, tentative, table, fact, rival } = brief;
  const terms = Object.entries(issuesOf(table.context)).map(([name, issue]) => {
    if (isOptionIssue(issue)) return [name, { options: Object.fromEntries(issue.map((option) => [option, 1])) }];
    return [
      name,
      { prefer: "low", unit: issue.unit, target: offer?.[name], limit: 1e9, min: Math.min(0, issue.min ?? 0) },
    ];
  });
  const mandate: PartialMandate = {
    terms: Object.fromEntries(terms),
    facts: fact ? [fact] : [],
    alternative: rival && (rival.terms ?? table.offers[0]?.terms ?? offer ?? {}),
    approval: tentative ? "always" : "within-limits",
  };
  const turns = [...publicTurnsOf(table), { speaker, text, act: actOf(brief.purpose), offer, packages, tentative }];
  const { findings } = auditTranscript({ context: table.context, mandates: { [speaker]: mandate }, turns });
  return findings.filter(({ turn }) => turn === turns.length - 1);
}
