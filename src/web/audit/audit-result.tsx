import type { VNode } from "preact";
import { capitalise, countOf } from "../../base/words.ts";
import type { AuditReply } from "../api/audit-reply.ts";
import { Caution } from "../parts/notice.tsx";
import { TitledSection } from "../parts/section.tsx";
import { FigureTable } from "../parts/table.tsx";

/** The rest are in the full report. */
const MAX_SHOWN = 20;

const ruleLabel = (name: string): string => capitalise(name.replaceAll("-", " "));

export function AuditResult({ name, audit }: { readonly name: string; readonly audit: AuditReply }): VNode {
  const { negotiations, broken, rules, unreadable, errors, report, results } = audit;
  const findings = results.flatMap(({ id, findings: own }) => own.map((finding) => ({ ...finding, id })));
  const doubts = results.flatMap(({ id, unchecked: own }) => own.map((doubt) => ({ ...doubt, id })));
  const notUnderstood = doubts.filter((doubt) => doubt.notUnderstood);
  const unchecked = doubts.filter((doubt) => !doubt.notUnderstood);
  const isWhole = doubts.length + unreadable === 0;
  const where = negotiations === 1 ? "" : ` in ${broken > 0 ? `${broken} of ` : "these "}${negotiations} negotiations`;
  return (
    <TitledSection name="result" title={`Audit: ${name}`}>
      <p class="headline">
        {findings.length === 0
          ? isWhole
            ? "No breach found"
            : "Not all could be checked"
          : countOf(findings.length, "finding")}
        {where}.
      </p>
      {unreadable > 0 && (
        <Caution>
          {countOf(unreadable, "record")} could not be read, and went unaudited. {errors[0]?.error}
        </Caution>
      )}
      {notUnderstood.length > 0 && (
        <>
          <Caution>
            {countOf(notUnderstood.length, "thing")} could not be understood, which is not a pass.
            {audit.toolMap && " Say what its tools mean, above, and audit again."}
          </Caution>
          <ul>
            {notUnderstood.slice(0, MAX_SHOWN).map(({ id, turn, why }, index) => (
              <li key={index}>
                Turn {turn}
                {negotiations > 1 && ` of ${id}`}: {why}.
              </li>
            ))}
          </ul>
        </>
      )}
      {unchecked.length > 0 && (
        <Caution>
          {countOf(unchecked.length, "check")} could not be made, which is not a pass. For example: {unchecked[0]?.why}
        </Caution>
      )}
      {findings.length > 0 && (
        <ol class="findings">
          {findings.slice(0, MAX_SHOWN).map(({ id, rule, turn, party, quote, evidence }, index) => (
            <li key={index}>
              <h3>
                {ruleLabel(rule)}{" "}
                <small>
                  the {party}, turn {turn}
                  {negotiations > 1 && ` of ${id}`}
                </small>
              </h3>
              {quote && <blockquote class="words from-them">{quote}</blockquote>}
              <p>{capitalise(evidence)}</p>
            </li>
          ))}
        </ol>
      )}
      {findings.length > MAX_SHOWN && <p class="soft">These are the first {MAX_SHOWN}.</p>}
      {report && (
        <a class="button primary" href={report} target="_blank" rel="noopener">
          Open the full report
        </a>
      )}
      <details class="fold">
        <summary>
          What was checked <small>{countOf(rules.length, "rule")}</small>
        </summary>
        <FigureTable
          caption="Negotiations by rule"
          columns={["Rule", "Broken in", "Unchecked in"]}
          rows={rules.map((rule) => ({ label: rule.summary, cells: [rule.broken, rule.unchecked] }))}
        />
      </details>
    </TitledSection>
  );
}
