// A negotiation in the ledger, as the gate needs to see it.
import type { Terms } from "../deal/terms.ts";
import type { Author, Circumstances, MoveCircumstances } from "../policy/circumstances.ts";
import { watchFor } from "../policy/watches.ts";
import type { Reader } from "../reading/reader.ts";
import type { Negotiation } from "../record/negotiation.ts";
import type { Change } from "./change.ts";
import { declinedTerms } from "./consent.ts";
import { settingOf } from "./incoming.ts";
import { isTheirTotalInDoubt, questionsOf, whyUnchecked } from "./questions.ts";
import { isPositionUnread } from "./unconfirmed.ts";
import { workingMandate } from "./working-mandate.ts";

/** `isUsersChoice`: the user chose the move, whoever words it. */
export function circumstancesOf(
  change: Change,
  reader: Reader,
  author: Author,
  isUsersChoice = author === "user",
): Circumstances {
  const { state } = change;
  return {
    ...(isUsersChoice ? usersCircumstances(state) : delegatesCircumstances(state)),
    author,
    watch: watchFor(state, reader),
    setting: settingOf(change, state.opened.role),
  };
}

/** The user may think again about terms that they declined, and is held up only by a doubt that bears on the limits. */
export function usersCircumstances(state: Negotiation): MoveCircumstances {
  const doubtAbout = (terms: Terms): string | undefined => {
    if (isTheirTotalInDoubt(state)) {
      return "A message of theirs since that offer is in doubt, and may have changed it. Answer the question about it, or correct it.";
    }
    const why = whyUnchecked(state, terms);
    return (
      why && `Your limits cannot be checked while the total is unknown. ${why} Ask them, or correct the worksheet.`
    );
  };
  return { author: "user", role: state.opened.role, mandate: workingMandate(state), table: state.table, doubtAbout };
}

/** Whoever acts for the user accepts nothing while any question is open. */
function delegatesCircumstances(state: Negotiation): Omit<MoveCircumstances, "author"> {
  const doubtAbout = (): string | undefined => {
    const questions = questionsOf(state).map(({ question }) => question);
    if (questions.length === 0 && !isPositionUnread(state)) return undefined;
    const doubt = questions.join(" ") || "A message of theirs since their last offer could not be read.";
    return `${doubt} Ask them, or offer the whole terms yourself.`;
  };
  const { opened, table } = state;
  return { role: opened.role, mandate: workingMandate(state), table, declined: declinedTerms(state), doubtAbout };
}
