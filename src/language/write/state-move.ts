import { usualPreference } from "../../deal/roles.ts";
import type { Terms } from "../../deal/terms.ts";
import { actOf, type Brief, termsOf } from "../brief.ts";
import type { Bank } from "./phrases/bank.ts";
import { DIVISIONS, MOVES, OPENINGS, PACKAGES, REQUESTS } from "./phrases/moves.ts";
import { SUBJECTS } from "./phrases/reasons.ts";
import { labelledTerms, spokenDivision, spokenTerms } from "./terms-text.ts";
import { fill, type Voice } from "./voice.ts";

/** Past this many terms a sentence is hard to follow, and a list is kinder. */
const MOST_TERMS_IN_A_SENTENCE = { email: 2, chat: 3 } as const;

/** The move itself, with every term. `labelled` puts each term under its name, which is stiffer and never ambiguous. */
export function stateMove(brief: Brief, say: Voice, labelled: boolean): string {
  const { purpose, packages = [], speaker, style } = brief;
  const { context } = brief.table;
  const terms = termsOf(brief);
  if (!terms) return say(MOVES[purpose], { terms: "your offer" });

  const inline = (some: Terms): string => {
    if (context.items) return spokenDivision(context, speaker, some, labelled);
    return labelled ? labelledTerms(context, some).join("; ") : spokenTerms(context, some);
  };
  if (actOf(purpose) === "offer" && packages.length > 0) {
    return [say(PACKAGES), ...asOptions([terms, ...packages].map(inline))].join("\n");
  }
  if (context.items) return say(divisionBank(brief), { terms: inline(terms) });

  const sentence = say(moveBank(brief));
  const values = Object.values(terms);
  // A string of options, with no price to lead it, makes a poor sentence.
  const most = values.every((value) => typeof value === "string") ? 1 : MOST_TERMS_IN_A_SENTENCE[style.channel];
  if (!labelled && values.length <= most) {
    return fill(sentence, { terms: inline(terms) });
  }
  const lead = fill(sentence, { terms: actOf(purpose) === "accept" ? "these terms" : "the following" }).replace(
    /[.?]$/,
    ":",
  );
  return [lead, ...labelledTerms(context, terms).map((line) => `- ${line}`)].join("\n");
}

/** Options are lettered, since a number could be taken for a term. */
export function asOptions(packages: readonly string[]): string[] {
  return packages.map((text, index) => `Option ${String.fromCharCode(65 + index)}: ${text}.`);
}

function moveBank({ purpose, speaker }: Brief): Bank {
  const preference = usualPreference(speaker);
  const isBeingHired = preference === "high" && SUBJECTS["the role"]?.includes(speaker.toLowerCase());
  if (isBeingHired && (purpose === "open" || purpose === "counter")) return REQUESTS;
  return purpose === "open" && preference ? OPENINGS[preference] : MOVES[purpose];
}

function divisionBank({ purpose }: Brief): Bank {
  if (actOf(purpose) === "accept") return DIVISIONS.accept;
  return purpose === "hold" ? DIVISIONS.hold : DIVISIONS.offer;
}
