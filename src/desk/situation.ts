import type { Situation } from "../policy/situation.ts";
import { watchFor } from "../policy/watches.ts";
import type { Negotiation } from "../record/negotiation.ts";
import { declinedTerms } from "./consent.ts";
import { questionsOf } from "./questions.ts";
import { isPositionUnread } from "./unconfirmed.ts";
import { workingMandate } from "./working-mandate.ts";

export function situationOf(state: Negotiation): Situation {
  const { opened, table } = state;
  const questions = questionsOf(state).map(({ question }) => question);
  const { role } = opened;
  const earlier = isPositionUnread(state) ? ["A message of theirs since their last offer could not be read."] : [];
  return {
    role,
    mandate: workingMandate(state),
    table,
    watch: watchFor(state),
    declined: declinedTerms(state),
    questions: table.end ? [] : questions.length > 0 ? questions : earlier,
  };
}
