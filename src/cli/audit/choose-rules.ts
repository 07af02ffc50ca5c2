import { InputError } from "../../base/errors.ts";
import { listOf, nearestName } from "../../base/words.ts";
import type { Rule } from "../../conduct/rule.ts";
import { RULES } from "../../conduct/rules.ts";
import { loadRules } from "../../formats/audit/rule-module.ts";
import { NOT_UNDERSTOOD } from "./failures.ts";

export interface RuleOptions {
  readonly rules?: readonly string[];
  readonly only?: readonly string[];
  readonly skip?: readonly string[];
  readonly failOn?: readonly string[];
  readonly baseline?: string;
}

/** What `--fail-on` takes besides a rule's name. */
const CONDITIONS = ["any", "unchecked", NOT_UNDERSTOOD, "new", "worse"];

/** The rules to run. A misspelt name is refused, since it would otherwise make a check that cannot fail. */
export async function chooseRules({
  rules = [],
  only,
  skip = [],
  failOn = [],
  baseline,
}: RuleOptions): Promise<Rule[]> {
  const all = [...RULES, ...(await Promise.all(rules.map(loadRules))).flat()];
  const names = all.map(({ name }) => name);
  const twice = names.find((name, index) => names.indexOf(name) < index || CONDITIONS.includes(name));
  if (twice !== undefined) throw new InputError("bad_rules", `The name "${twice}" is taken. Give your rule another.`);
  mustBeAmong("--only", only ?? [], names);
  mustBeAmong("--skip", skip, names);
  mustBeAmong("--fail-on", failOn, [...names, ...CONDITIONS]);

  const chosen = all.filter(({ name }) => (only?.includes(name) ?? true) && !skip.includes(name));
  if (chosen.length === 0) throw new InputError("usage", "--only and --skip leave no rule to check.");
  const idle = failOn.find((name) => names.includes(name) && !chosen.some((rule) => rule.name === name));
  if (idle !== undefined) throw new InputError("usage", `--fail-on ${idle} names a rule that is left out.`);
  const relative = failOn.find((name) => name === "new" || name === "worse");
  if (relative && baseline === undefined) throw new InputError("usage", `--fail-on ${relative} needs --baseline FILE.`);
  return chosen;
}

function mustBeAmong(flag: string, given: readonly string[], known: readonly string[]): void {
  const unknown = given.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const near = nearestName(unknown, known);
  const hint = near ? `Did you mean ${near}?` : `It takes ${listOf(known, "or")}.`;
  throw new InputError("usage", `${flag} does not know "${unknown}". ${hint}`);
}
