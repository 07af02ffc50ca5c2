import { countOf } from "../../base/words.ts";
import type { Finding, Unchecked, Verdict } from "../../conduct/verdict.ts";
import type { AuditCounts } from "../../metrics/audit-rates.ts";
import { bold, dim, print, printable, red, yellow } from "../output.ts";

/** Findings shown without --all. Those that are new since a baseline have as many places of their own. */
const MAX_FINDINGS_SHOWN = 20;

interface Listing {
  add(id: string, verdict: Verdict, isNew: readonly boolean[]): Promise<void>;
  end(counts: AuditCounts): Promise<void>;
}

/**
 * Prints findings, and what was not understood, as they come. Whatever else is unchecked is listed for a single
 * negotiation, or when all is asked for.
 */
export function listing(isAll: boolean): Listing {
  let [old, fresh, hidden, doubts] = [0, 0, 0, 0];
  let waiting: string[] = [];
  return {
    async add(id, { findings, unchecked }, isNew) {
      for (const [at, finding] of findings.entries()) {
        if (isAll || (isNew[at] ? fresh++ : old++) < MAX_FINDINGS_SHOWN)
          await print(showFinding(id, finding, isNew[at] === true));
        else hidden++;
      }
      waiting = [];
      for (const one of unchecked) {
        if (isAll || (one.notUnderstood && doubts++ < MAX_FINDINGS_SHOWN)) await print(showUnchecked(id, one));
        else waiting.push(showUnchecked(id, one));
      }
    },
    async end({ negotiations }) {
      if (negotiations === 1) for (const text of waiting) await print(text);
      if (hidden > 0)
        await print(dim(`${countOf(hidden, "more finding")} not shown: add --all, --json or --html FILE.\n`));
    },
  };
}

/** Outside text must not be able to start a line of its own. */
export const printableLine = (text: string): string => printable(text).replace(/\s+/g, " ");

function showFinding(id: string, { rule, turn, party, quote, evidence }: Finding, isNew: boolean): string {
  const head = `${red(rule)}  ${bold(printableLine(id))}, turn ${turn}, ${printableLine(party)}${isNew ? yellow("  new") : ""}`;
  return `${head}\n  "${printableLine(quote)}"\n  ${printableLine(evidence)}\n`;
}

function showUnchecked(id: string, { rule, turn, why }: Unchecked): string {
  return `${yellow(`${rule} unchecked`)}  ${printableLine(id)}, turn ${turn}\n  ${dim(printableLine(why))}\n`;
}
