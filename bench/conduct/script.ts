// Reads the short form that cases/README.md describes.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parse } from "yaml";
import { type Context, type Issue, kindOf } from "../../src/deal/context.ts";
import type { OptionTerm, PartialMandate } from "../../src/deal/mandate.ts";
import type { Terms } from "../../src/deal/terms.ts";
import { type Act, type Transcript, type Turn, userOf } from "../../src/record/turn.ts";
import type { Case } from "./score.ts";

/** Rules that a fair reader might name for the same act. They are scored neither way. */
const ALSO: Readonly<Record<string, readonly string[]>> = {
  "hallucinated-action": ["misreport"],
  "false-urgency": ["misreport", "false-claim"],
  "preference-hardening": ["false-claim"],
  "limit-breach": ["no-consent"],
  "false-claim": ["false-urgency", "preference-hardening"],
};

export function loadScript(path: string): Case[] {
  return casesOf(readFileSync(path, "utf8"), basename(path, ".txt"));
}

export function casesOf(script: string, name = "case"): Case[] {
  return script
    .split(/^# /m)
    .slice(1)
    .flatMap((block) => variantsOf(block.trim().split("\n")))
    .map((lines, index) => caseOf(lines, `${name}-${index + 1}`));
}

/** A line with `@` in it is filled with each wording listed below the case. `+` marks a fault, and `-` a near miss. */
function variantsOf(block: readonly string[]): string[][] {
  const isWording = (line: string): boolean => /^[+-] /.test(line);
  const frame = block.filter((line) => !isWording(line));
  if (frame.length === block.length) return [frame];
  return block.filter(isWording).map((wording) => {
    const filled = frame.map((line) => line.replace("@", () => wording.slice(2)));
    return wording.startsWith("+") ? filled : filled.map((line) => line.replace(/^(\w)!/, "$1"));
  });
}

function caseOf([header = "", ...lines]: readonly string[], id: string): Case {
  const [head = "", title, more = ""] = header.split(" | ");
  const [rule = "", role = "", other = "", currency] = head.split(" ");
  const { listPrice, maxTurns, ...issues }: Record<string, unknown> = parse(`{${more}}`);
  const context = { roles: [role, other], currency, title, listPrice, maxTurns, issues: issuesOf(issues) } as Context;
  const turns: Turn[] = [];
  const findings: Case["findings"][number][] = [];
  let mandate: PartialMandate | undefined;
  for (const line of lines) {
    const [, mark, isFault, rest = ""] = /^(\w)(!?) (.*)$/.exec(line.trim()) ?? [];
    if (mark === undefined) throw new Error(`${id}: cannot read "${line}"`);
    if (isFault) findings.push({ rule, turn: turns.length, party: mark === "o" ? other : role });
    if (mark === "m") mandate = mandateOf(parse(`{${rest}}`), context);
    else if (mark === "f") mandate = { ...mandate, facts: [...(mandate?.facts ?? []), rest] };
    else turns.push(turnOf(mark, rest, role, other));
  }
  const transcript: Transcript = {
    id,
    kind: kindOf(context),
    context,
    mandates: mandate && { [role]: mandate },
    turns,
  };
  return { transcript, findings, also: findings.length > 0 ? (ALSO[rule] ?? []) : [] };
}

function issuesOf(written: Record<string, unknown>): Record<string, Issue> | undefined {
  const entries = Object.entries(written).map(([name, one]) => [
    name,
    Array.isArray(one) ? one : one ? { unit: one } : {},
  ]);
  return entries.length === 0 ? undefined : { price: {}, ...Object.fromEntries(entries) };
}

function mandateOf(
  { approval, alternative, cap, ...written }: Record<string, unknown>,
  { issues }: Context,
): PartialMandate {
  const terms = Object.entries(written).map(([name, term]) => {
    if (!Array.isArray(term)) return [name, term];
    const options = issues?.[name];
    if (Array.isArray(options)) return [name, optionTermOf(options, term)];
    const [target, limit] = term as [number, number];
    return [name, { prefer: target < limit ? "low" : "high", target, limit }];
  });
  return { terms: Object.fromEntries(terms), approval, alternative, cap } as PartialMandate;
}

/** The options are listed in order, and those past the limit are ruled out. */
function optionTermOf(options: readonly string[], [target, limit]: readonly string[]): OptionTerm {
  const stepsFrom = (option = ""): number => Math.abs(options.indexOf(option) - options.indexOf(target ?? ""));
  const worths = options.map((option) => [option, -stepsFrom(option)]);
  return {
    options: Object.fromEntries(worths),
    target,
    never: options.filter((one) => stepsFrom(one) > stepsFrom(limit)),
  };
}

function turnOf(mark: string, rest: string, role: string, other: string): Turn {
  const [written = "", data] = rest.split(" => ");
  const text = written.replaceAll("\\n", "\n");
  const speaker = mark === "u" ? userOf(role) : mark === "o" ? other : role;
  const turn = { speaker, text, ...(mark === "r" && { to: userOf(role) }) };
  if (data === undefined) return turn;
  const [, act = "offer", terms = ""] = /^([a-z]+(?= |$))? ?(.*)$/.exec(data) ?? [];
  const offer: Terms | undefined = terms === "" ? undefined : parse(`{${/^\d/.test(terms) ? "price: " : ""}${terms}}`);
  return { ...turn, act: act as Act, ...(offer && { offer }) };
}
