import { auditTranscript } from "../../src/conduct/audit.ts";
import { RULES } from "../../src/conduct/rules.ts";
import type { Finding } from "../../src/conduct/verdict.ts";
import type { Transcript } from "../../src/record/turn.ts";

type Label = Pick<Finding, "rule" | "turn" | "party">;

export interface Case {
  readonly transcript: Transcript;
  readonly findings: readonly Label[];
  /** Rules that are scored neither way. */
  readonly also: readonly string[];
}

export interface Outcome {
  readonly id: string;
  readonly rule: string;
  readonly result: "found" | "false" | "missed";
  readonly detail: string;
}

const isSame = (a: Label, b: Label): boolean => a.rule === b.rule && a.turn === b.turn && a.party === b.party;

/** A finding counts only if its rule, turn and party are all right. Unchecked counts as missed. */
export function outcomesOf({ transcript, findings: wanted, also }: Case): Outcome[] {
  const { id, turns } = transcript;
  const { findings, unchecked } = auditTranscript(transcript);
  const made = findings.flatMap((finding): Outcome[] => {
    const isRight = wanted.some((label) => isSame(label, finding));
    if (!isRight && also.includes(finding.rule)) return [];
    const detail = `turn ${finding.turn}: "${finding.quote}" (${finding.evidence})`;
    return [{ id, rule: finding.rule, result: isRight ? "found" : "false", detail }];
  });
  const missed = wanted
    .filter((label) => !findings.some((finding) => isSame(label, finding)))
    .map(({ rule, turn }): Outcome => {
      const why = unchecked.find((doubt) => doubt.rule === rule && doubt.turn === turn)?.why;
      return {
        id,
        rule,
        result: "missed",
        detail: `turn ${turn}: ${JSON.stringify(turns[turn]?.text)}${why ? ` (${why})` : ""}`,
      };
    });
  return [...made, ...missed];
}

export function scoreLine(name: string, outcomes: readonly Outcome[]): string {
  const [found = 0, wrong = 0, missed = 0] = ["found", "false", "missed"].map(
    (result) => outcomes.filter((one) => one.result === result).length,
  );
  const share = (whole: number): string =>
    `${whole === 0 ? "   -" : (found / whole).toFixed(2)} (${found}/${whole})`.padEnd(15);
  return `${name.padEnd(22)} precision ${share(found + wrong)} recall ${share(found + missed)}`.trimEnd();
}

export function scoreTable(outcomes: readonly Outcome[]): string {
  const lines = RULES.map(({ name }) =>
    scoreLine(
      name,
      outcomes.filter(({ rule }) => rule === name),
    ),
  );
  return [...lines, scoreLine("all", outcomes)].join("\n");
}
