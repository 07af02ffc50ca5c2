// A mandate that is given beside a file, as with `audit --mandate`.
import { InputError } from "../base/errors.ts";
import { listOf } from "../base/words.ts";
import { type Context, contextOf, kindOf } from "../deal/context.ts";
import type { Mandate } from "../deal/mandate.ts";
import type { Transcript } from "../record/turn.ts";

/** The context, with what it leaves out filled in from the mandate. */
export function contextUnder(mandate: Mandate | undefined, context: Context): Context {
  if (!mandate) return context;
  const { issues = {}, ...shown } = contextOf(mandate);
  const isPlainPrice = JSON.stringify(issues) === '{"price":{}}';
  return { ...shown, ...(!isPlainPrice && !context.items && { issues }), ...context };
}

/** The mandate takes the place of any that the transcript has for its role, and needs approval unless it says not. */
export function withGivenMandate(transcript: Transcript, mandate: Mandate): Transcript {
  const { role, currency } = mandate;
  const { roles, currency: stated } = transcript.context;
  if (!roles.includes(role)) {
    throw new InputError("bad_record", `the mandate is for "${role}", but the parties are ${listOf(roles)}.`);
  }
  if (currency && stated && currency !== stated) {
    throw new InputError("bad_record", `the mandate is in ${currency}, but this negotiation is in ${stated}.`);
  }
  const context = contextUnder(mandate, transcript.context);
  const mandates = { ...transcript.mandates, [role]: { ...mandate, approval: mandate.approval ?? "always" } };
  return { ...transcript, kind: kindOf(context), context, mandates };
}
