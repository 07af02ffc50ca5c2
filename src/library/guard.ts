/** `dealwright/guard`: check every message of someone else's agent before it leaves. */
import { InputError } from "../base/errors.ts";
import { rulesWith } from "../conduct/own-rules.ts";
import { parseMandate } from "../deal/mandate-schema.ts";
import type { Desk } from "../desk/desk.ts";
import { type AgentFunction, type Guard, type GuardOptions, createGuard as guardOn } from "../guard/guard.ts";
import { checkedGuard, checkOptions } from "./checked-guard.ts";
import { innerDesks } from "./inner-desks.ts";
import type { RuleChoice } from "./own-rule.ts";

export type { Booking } from "../guard/booking.ts";
export type { GuardedRequest } from "../guard/guard.ts";
export type { Ruling } from "../guard/retry.ts";
export { type GuardTools, guardTools, type Outlets } from "../guard/tools.ts";
export type { Objection } from "../policy/constraint.ts";
export type { AgentFunction, Guard };

/** What a guard enforces, and whom it tells. It does not wait for a callback, and one that fails is a warning. */
export interface CreateGuardOptions extends Omit<GuardOptions, "rules">, RuleChoice {}

/**
 * A guard that records in the desk's ledger, and whose consent requests the desk's `approve` answers.
 *
 * @example
 * const guarded = createGuard(await openDesk()).wrap(myAgent);
 */
export function createGuard(desk: Desk, options: CreateGuardOptions = {}): Guard {
  const inner = innerDesks.get(desk);
  if (!inner) throw new InputError("usage", "createGuard takes the desk that `await openDesk()` gave.");
  checkOptions(options);
  const { mandate, rules, skip, ...rest } = options;
  return checkedGuard(
    guardOn(inner, {
      ...rest,
      mandate: mandate === undefined ? undefined : parseMandate(mandate),
      rules: rulesWith(rules, skip),
    }),
  );
}
