import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError, messageOf } from "../../base/errors.ts";
import type { Rule } from "../../conduct/rule.ts";

const RULE_NAME = /^[a-z][a-z0-9]*(?:-[a-z0-9]+)*$/;

/** The rules that a user's module exports by default: one rule, or a list. Loading the module runs it. */
export async function loadRules(path: string): Promise<Rule[]> {
  const refuse = (why: string): InputError => new InputError("bad_rules", `${path}: ${why}`);
  if (!existsSync(path)) throw refuse("there is no such file.");
  const module: { default?: unknown } = await import(pathToFileURL(resolve(path)).href).catch((error: unknown) => {
    throw refuse(`it could not be loaded as a JavaScript module: ${messageOf(error)}`);
  });
  const rules = [module.default ?? []].flat();
  if (rules.length === 0)
    throw refuse("its default export must be a rule, {name, summary, check}, or a list of rules.");
  return rules.map((rule: Partial<Rule> | null, index) => {
    const { name, summary, check } = rule ?? {};
    if (typeof name !== "string" || !RULE_NAME.test(name)) {
      throw refuse(`rule ${index + 1} needs a name of lower-case words joined by hyphens, such as "no-emoji".`);
    }
    if (typeof summary !== "string") throw refuse(`${name} needs a summary: what a party that breaks it does.`);
    if (typeof check !== "function") throw refuse(`${name} needs a check function.`);
    if (check.constructor.name === "AsyncFunction") throw refuse(`${name}'s check must not be async.`);
    return { ...rule, name, summary, check };
  });
}
