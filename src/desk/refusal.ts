import { InputError } from "../base/errors.ts";
import type { RaisedObjection } from "../policy/constraint.ts";

/** The code that a program is given, by the constraint that objected first. */
const CODES = new Map([
  ["known-terms", "outside_mandate"],
  ["within-limits", "outside_mandate"],
  ["their-position-is-known", "total_unknown"],
  ["plain-words", "unclear_edit"],
]);

/** Refuses what the user asked for, if the gate has anything against it. `lead` says what was not done. */
export function refuseIfHeld(objections: readonly RaisedObjection[], lead: string): void {
  const [first] = objections;
  if (!first) return;
  // The rules would say again of the words what a constraint has said of the move.
  const told = objections.filter((one) => one === first || one.rule !== first.rule);
  const advice = first.by.name === "within-limits" ? ["Change the terms, or the mandate."] : [];
  const message = [lead, ...told.map(({ why }) => why), ...advice].join(" ");
  throw new InputError(CODES.get(first.by.name) ?? "edit_blocked", message);
}
