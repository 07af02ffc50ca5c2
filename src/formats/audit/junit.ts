import { distinct } from "../../base/lists.ts";
import type { Verdict } from "../../conduct/verdict.ts";
import { spool } from "./spool.ts";

export interface JunitReport {
  add(file: string, id: string, verdict: Verdict): void;
  /** A record or a file that could not be read. */
  addError(file: string, line: number, error: string): void;
  save(path: string): Promise<void>;
  discard(): void;
}

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
/** XML 1.0 has no way to write most control characters, or half of a surrogate pair. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function escaped(text: string): string {
  return text.replace(NOT_XML, "\ufffd").replace(/[&<>"]/g, (mark) => ENTITIES[mark] ?? mark);
}

/**
 * One test case a negotiation. Findings fail it, and so does anything that was not understood. With only other
 * unchecked remarks it is skipped, since that is no pass.
 */
export function junitReport(): JunitReport {
  const body = spool();
  const counts = { tests: 0, failures: 0, errors: 0, skipped: 0 };
  return {
    add(file, id, { findings, unchecked }) {
      counts.tests++;
      const doubts = escaped(
        unchecked.map(({ rule, turn, why }) => `${rule} unchecked, turn ${turn}: ${why}`).join("\n"),
      );
      let inner = "";
      if (findings.length > 0) {
        counts.failures++;
        const rules = escaped(distinct(findings.map(({ rule }) => rule)).join(", "));
        const lines = findings.map(
          (one) => `${one.rule}, turn ${one.turn}, ${one.party}: "${one.quote}"\n  ${one.evidence}`,
        );
        inner = `<failure message="${rules}" type="conduct">${escaped(lines.join("\n"))}</failure>`;
      } else if (unchecked.some(({ notUnderstood }) => notUnderstood)) {
        counts.failures++;
        inner = `<failure message="something was not understood" type="not-understood">${doubts}</failure>`;
      } else if (unchecked.length > 0) {
        counts.skipped++;
        inner = `<skipped message="${escaped(distinct(unchecked.map(({ rule }) => rule)).join(", "))} unchecked"/>`;
      }
      if (doubts !== "") inner += `<system-out>${doubts}</system-out>`;
      body.add(`    <testcase classname="${escaped(file)}" name="${escaped(id)}">${inner}</testcase>\n`);
    },
    addError(file, line, error) {
      counts.tests++;
      counts.errors++;
      const inner = `<error message="${escaped(error)}" type="unreadable"/>`;
      body.add(`    <testcase classname="${escaped(file)}" name="line ${line}">${inner}</testcase>\n`);
    },
    save(path) {
      const totals = `tests="${counts.tests}" failures="${counts.failures}" errors="${counts.errors}" skipped="${counts.skipped}"`;
      const head = `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${totals}>\n  <testsuite name="dealwright audit" ${totals}>\n`;
      return body.save(path, head, "  </testsuite>\n</testsuites>\n");
    },
    discard: body.discard,
  };
}
