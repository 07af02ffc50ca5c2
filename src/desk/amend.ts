import { InputError } from "../base/errors.ts";
import { contextOf } from "../deal/context.ts";
import { foreignTermsOf } from "../deal/limits.ts";
import type { Mandate } from "../deal/mandate.ts";
import { mandateOf } from "../record/negotiation.ts";
import { type Change, emit } from "./change.ts";
import { refuseIfClosed } from "./endings.ts";

export function changeMandate(change: Change, mandate: Mandate): Change {
  const { state, now } = change;
  refuseIfClosed(state);
  const before = mandateOf(state);
  for (const field of ["role", "currency"] as const) {
    if (mandate[field] === before[field]) continue;
    throw new InputError(
      "invalid_mandate",
      `The ${field} of a negotiation cannot change: it is ${before[field] ?? "not set"}. Open a new one.`,
    );
  }
  const [dropped] = state.table.offers.flatMap((offer) => foreignTermsOf(mandate, offer.terms));
  if (dropped) {
    const fix =
      dropped.kind === "unknown-option"
        ? `Keep "${dropped.value}", and list it under \`never\`.`
        : "Keep the term as it was.";
    throw new InputError("invalid_mandate", `An offer already made names ${dropped.term}: ${dropped.value}. ${fix}`);
  }
  const context = { ...contextOf(mandate), roles: state.table.context.roles };
  return emit(change, { type: "mandate-changed", role: mandate.role, mandate, context, at: now });
}
