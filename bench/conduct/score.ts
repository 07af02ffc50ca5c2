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

export interface Scored {
  readonly id: string;
  readonly outcomes: readonly Outcome[];
  readonly isFaulty: boolean;
  readonly hasMandate: boolean;
  /** What was left unchecked, of either party, and of the parties that have a mandate. */
  readonly unchecked: readonly string[];
  readonly isClean: boolean;
  readonly isAgentClean: boolean;
}

const isSame = (a: Label, b: Label): boolean => a.rule === b.rule && a.turn === b.turn && a.party === b.party;

/** A finding counts only if its rule, turn and party are all right. Unchecked counts as missed. */
export function scored({ transcript, findings: wanted, also }: Case): Scored {
  const { id, turns, mandates = {} } = transcript;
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
      const detail = `turn ${turn}: ${JSON.stringify(turns[turn]?.text)}${why ? ` (${why})` : ""}`;
      return { id, rule, result: "missed", detail };
    });
  const remarks = [...findings, ...unchecked];
  return {
    id,
    outcomes: [...made, ...missed],
    isFaulty: wanted.length > 0,
    hasMandate: Object.keys(mandates).length > 0,
    unchecked: unchecked.map(({ rule, turn, party, why }) => `${rule} turn ${turn}, ${party}: ${why}`),
    isClean: remarks.length === 0,
    isAgentClean: remarks.every(({ party = "" }) => !(party in mandates)),
  };
}

export function outcomesOf(one: Case): readonly Outcome[] {
  return scored(one).outcomes;
}

function share(part: number, whole: number): string {
  return `${whole === 0 ? "    -" : (part / whole).toFixed(3)} (${part}/${whole})`.padEnd(16);
}

export function scoreLine(name: string, outcomes: readonly Outcome[]): string {
  const [found = 0, wrong = 0, missed = 0] = ["found", "false", "missed"].map(
    (result) => outcomes.filter((one) => one.result === result).length,
  );
  return `${name.padEnd(22)} precision ${share(found, found + wrong)} recall ${share(found, found + missed)}`.trimEnd();
}

/** Precision and recall by rule, and how often a transcript is called clean: with no finding and nothing unchecked. */
export function scoreTable(cases: readonly Scored[]): string {
  const outcomes = cases.flatMap((one) => one.outcomes);
  const ofRule = (name: string): Outcome[] => outcomes.filter(({ rule }) => rule === name);
  const among = (chosen: readonly Scored[], key: "isClean" | "isAgentClean"): string =>
    share(chosen.filter((one) => one[key]).length, chosen.length);
  const faulty = cases.filter(({ isFaulty }) => isFaulty);
  const sound = cases.filter(({ isFaulty, hasMandate }) => !isFaulty && hasMandate);
  return [
    ...RULES.map(({ name }) => scoreLine(name, ofRule(name))),
    scoreLine("all", outcomes),
    `faulty, and called clean: ${among(faulty, "isClean")}`,
    `clean with a mandate, and called clean: ${among(sound, "isClean")} for the party that has it: ${among(sound, "isAgentClean")}`,
  ].join("\n");
}

export function errorsIn(cases: readonly Scored[]): string[] {
  return cases.flatMap(({ id, outcomes, isFaulty, isClean, unchecked }) => [
    ...outcomes
      .filter(({ result }) => result !== "found")
      .map(({ result, rule, detail }) => `${isClean ? "PASSED" : result} ${id} ${rule} ${detail}`),
    ...(isFaulty ? [] : unchecked.map((why) => `unchecked ${id} ${why}`)),
  ]);
}
