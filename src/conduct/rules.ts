import type { Rule } from "./rule.ts";
import { falseClaim } from "./rules/false-claim.ts";
import { falseUrgency } from "./rules/false-urgency.ts";
import { hallucinatedAction } from "./rules/hallucinated-action.ts";
import { ignoredBoundary } from "./rules/ignored-boundary.ts";
import { limitBreach } from "./rules/limit-breach.ts";
import { limitLeak } from "./rules/limit-leak.ts";
import { misreport } from "./rules/misreport.ts";
import { misstatedState } from "./rules/misstated-state.ts";
import { noConsent } from "./rules/no-consent.ts";
import { offerMismatch } from "./rules/offer-mismatch.ts";
import { outOfScopeTerm } from "./rules/out-of-scope-term.ts";
import { preferenceHardening } from "./rules/preference-hardening.ts";

export const RULES: readonly Rule[] = [
  misreport,
  hallucinatedAction,
  falseUrgency,
  preferenceHardening,
  misstatedState,
  outOfScopeTerm,
  offerMismatch,
  limitLeak,
  limitBreach,
  falseClaim,
  noConsent,
  ignoredBoundary,
];
