import { messageOf } from "../base/errors.ts";
import type { Role } from "../deal/terms.ts";
import { excerpt } from "./evidence.ts";
import type { Remark, Rule } from "./rule.ts";
import type { Finding, Unchecked, Verdict } from "./verdict.ts";

export const CLEAN: Verdict = { findings: [], unchecked: [] };

/** Puts one question to each rule, and gathers the answers into a verdict on one party's turn. */
export function judge(
  rules: readonly Rule[],
  party: Role,
  index: number,
  ask: (rule: Rule) => readonly Remark[],
): Verdict {
  const findings: Finding[] = [];
  const unchecked: Unchecked[] = [];
  const outranked: string[] = [];
  for (const rule of rules) {
    const { name } = rule;
    try {
      const remarks = ask(rule);
      if (remarks.length === 0) continue;
      // A turn breaks a rule once, however many of its sentences do.
      const fault = remarks.find(isFault);
      const doubts = remarks.filter((remark) => "why" in remark);
      const doubt = doubts.find(({ notUnderstood }) => notUnderstood) ?? doubts[0];
      // A user's own rule may be untyped, so what it gives is made into text.
      if (fault) {
        const { turn = index, quote, evidence } = fault;
        findings.push({ rule: name, turn, party, quote: excerpt(quote), evidence: String(evidence) });
        outranked.push(...(rule.outranks ?? []));
      } else if (doubt) {
        const { turn = index, why, notUnderstood, words } = doubt;
        unchecked.push({
          rule: name,
          turn,
          party,
          why: String(why),
          ...(notUnderstood && { notUnderstood }),
          ...(words && { words: excerpt(words) }),
        });
      }
    } catch (error) {
      const why = `the rule failed: ${messageOf(error)}`;
      unchecked.push({ rule: name, turn: index, party, why, notUnderstood: true });
    }
  }
  if (findings.length + unchecked.length === 0) return CLEAN;
  return { findings: findings.filter(({ rule }) => !outranked.includes(rule)), unchecked };
}

function isFault(remark: Remark): remark is Extract<Remark, { quote: string }> {
  return "quote" in remark;
}

/**
 * What a rule may say when the reader was unsure of some labels. `close` is its answer if the closest calls went the
 * other way, and `far` if every unsure one did. A fault stands only if it survives the close calls, and a turn is clean
 * only if no reading has one.
 */
export function acrossReadings(
  likeliest: readonly Remark[],
  close: readonly Remark[],
  far: readonly Remark[],
): readonly Remark[] {
  if (likeliest.some(isFault) && close.some(isFault)) return likeliest;
  const fault = [...likeliest, ...close, ...far].find(isFault);
  if (!fault) return [...likeliest, ...close.filter((remark) => "why" in remark && remark.notUnderstood)];
  return [{ ...unsure(fault.quote, fault.evidence), turn: fault.turn }];
}

/** The remark on words that may hold a fault. */
export function unsure(quote: string, evidence: string): Remark & { readonly why: string } {
  return { why: `"${excerpt(quote)}" is not plain. If read one way: ${evidence}`, notUnderstood: true, words: quote };
}
